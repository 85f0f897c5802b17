; "Open with" for every file. A double click opens .encrypted files, unless another program has claimed them.

!define EXTENSION "Software\Classes\.encrypted"
!define TYPE_NAME "${NAME}.Encrypted"
!define TYPE "Software\Classes\${TYPE_NAME}"
!define APPLICATION "Software\Classes\Applications\${WINDOWED}"
!define ANY_FILE "Software\Classes\*\OpenWithList"

!macro TellTheShell
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"  ; SHCNE_ASSOCCHANGED
!macroend

!macro Associate
    WriteRegStr SHCTX "${TYPE}" "" "${NAME} encrypted file"
    WriteRegStr SHCTX "${TYPE}\DefaultIcon" "" "$INSTDIR\${WINDOWED},0"
    WriteRegStr SHCTX "${TYPE}\shell\open\command" "" '"$INSTDIR\${WINDOWED}" "%1"'
    WriteRegStr SHCTX "${EXTENSION}\OpenWithProgids" "${TYPE_NAME}" ""
    ReadRegStr $0 HKCR ".encrypted" ""
    ${IfThen} $0 == "" ${|} ReadRegStr $0 SHCTX "${EXTENSION}" "" ${|}
    ${IfThen} $0 == "" ${|} WriteRegStr SHCTX "${EXTENSION}" "" "${TYPE_NAME}" ${|}
    WriteRegStr SHCTX "${APPLICATION}" FriendlyAppName "${NAME}"
    WriteRegStr SHCTX "${APPLICATION}\shell\open\command" "" '"$INSTDIR\${WINDOWED}" "%1"'
    WriteRegStr SHCTX "${ANY_FILE}\${WINDOWED}" "" ""
    !insertmacro TellTheShell
!macroend

!macro Dissociate
    ReadRegStr $0 SHCTX "${EXTENSION}" ""
    ${IfThen} $0 == "${TYPE_NAME}" ${|} DeleteRegValue SHCTX "${EXTENSION}" "" ${|}
    DeleteRegValue SHCTX "${EXTENSION}\OpenWithProgids" "${TYPE_NAME}"
    DeleteRegKey /ifempty SHCTX "${EXTENSION}\OpenWithProgids"
    DeleteRegKey /ifempty SHCTX "${EXTENSION}"
    DeleteRegKey SHCTX "${TYPE}"
    DeleteRegKey SHCTX "${APPLICATION}"
    DeleteRegKey SHCTX "${ANY_FILE}\${WINDOWED}"
    DeleteRegKey /ifempty SHCTX "${ANY_FILE}"
    !insertmacro TellTheShell
!macroend
