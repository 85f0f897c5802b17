"""A short essay on block ciphers, as the smallest set of parts that makes a styled Word document (ECMA-376)."""

import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

SCHEMAS = "http://schemas.openxmlformats.org"
WORD = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"'
WORD_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
COLUMN_TWIPS = 1800

SECTIONS = {
    "What a block cipher does": (
        "A block cipher turns a fixed number of bits, the block, into the same number of other bits. The key selects "
        "how, and the same key reverses the change. Inside, a simple step called a round is repeated until every "
        "bit of the output depends on every bit of the block and of the key."
    ),
    "From blocks to files": (
        "Most files are longer than a block, so a mode of operation says how to apply the cipher repeatedly. ECB "
        "encrypts each block alone: equal blocks stay equal, and patterns show through. CBC mixes each block with the "
        "ciphertext before it. CTR encrypts a counter and combines the result with the data. None of the three "
        "notices tampering; that takes a message authentication code, or an authenticated mode such as GCM."
    ),
    "Why the sizes matter": (
        "Each extra bit of key doubles the work of trying every key, but a key made from a password is only as hard "
        "to guess as the password. The block size limits how much one key should encrypt: with 64-bit blocks, a "
        "repeated ciphertext block becomes likely in CBC after about 32 GiB, and a repeat leaks information."
    ),
    "Three ciphers": (
        "Blowfish dates from 1993. Twofish followed in 1998 and was one of five finalists in the contest to choose "
        "the Advanced Encryption Standard. Rijndael won, and was standardised as AES in 2001."
    ),
}
CIPHERS = (
    ("Cipher", "Block (bits)", "Key (bits)", "Rounds", "Structure"),
    ("AES", "128", "128, 192 or 256", "10, 12 or 14", "Substitution and permutation"),
    ("Twofish", "128", "128, 192 or 256", "16", "Feistel network"),
    ("Blowfish", "64", "32 to 448", "16", "Feistel network"),
)


def write(path: Path) -> None:
    parts = {
        "[Content_Types].xml": _content_types(),
        "_rels/.rels": _relationship("officeDocument", "word/document.xml"),
        "word/_rels/document.xml.rels": _relationship("styles", "styles.xml"),
        "word/document.xml": _document(),
        "word/styles.xml": _styles(),
    }
    with zipfile.ZipFile(path, "w") as package:
        for name, xml in parts.items():
            # A bare ZipInfo is dated 1980, not now, but would still record which system wrote it.
            entry = zipfile.ZipInfo(name)
            entry.create_system = 0
            declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
            package.writestr(entry, declaration + xml, zipfile.ZIP_DEFLATED)


def _content_types() -> str:
    return (
        f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Override PartName="/word/document.xml" ContentType="{WORD_TYPE}.document.main+xml"/>'
        f'<Override PartName="/word/styles.xml" ContentType="{WORD_TYPE}.styles+xml"/></Types>'
    )


def _relationship(kind: str, target: str) -> str:
    return (
        f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">'
        f'<Relationship Id="rId1" Type="{SCHEMAS}/officeDocument/2006/relationships/{kind}" Target="{target}"/>'
        "</Relationships>"
    )


def _document() -> str:
    title = _paragraph("Block ciphers in brief", "Title")
    prose = "".join(_paragraph(heading, "Heading1") + _paragraph(text, "Normal") for heading, text in SECTIONS.items())
    a4_page = '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/></w:sectPr>'
    # Word expects a paragraph between a table and the end of the body.
    return f"<w:document {WORD}><w:body>{title}{prose}{_table()}<w:p/>{a4_page}</w:body></w:document>"


def _paragraph(text: str, style: str) -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{escape(text)}</w:t></w:r></w:p>'


def _table() -> str:
    header, *body = CIPHERS
    rules = "".join(f'<w:{edge} w:val="single" w:sz="4" w:color="9AA5B8"/>' for edge in ("top", "bottom", "insideH"))
    layout = f'<w:tblW w:w="{COLUMN_TWIPS * len(header)}" w:type="dxa"/><w:tblBorders>{rules}</w:tblBorders>'
    grid = f'<w:gridCol w:w="{COLUMN_TWIPS}"/>' * len(header)
    rows = _row(header, "TableHeading") + "".join(_row(cells, "TableText") for cells in body)
    return f"<w:tbl><w:tblPr>{layout}</w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"


def _row(cells: tuple[str, ...], style: str) -> str:
    return "<w:tr>" + "".join(f"<w:tc>{_paragraph(cell, style)}</w:tc>" for cell in cells) + "</w:tr>"


def _styles() -> str:
    strong = '<w:b/><w:color w:val="1B2A49"/>'
    cell = '<w:spacing w:before="60" w:after="60"/>'
    heading = '<w:keepNext/><w:spacing w:before="280" w:after="80"/><w:outlineLvl w:val="0"/>'
    rows = (
        ("Normal", "Normal", '<w:spacing w:after="160" w:line="276" w:lineRule="auto"/>', "", 11),
        ("Title", "Title", '<w:spacing w:after="240"/>', strong, 26),
        ("Heading1", "heading 1", heading, strong, 14),
        ("TableHeading", "Table Heading", cell, strong, 10),
        ("TableText", "Table Text", cell, "", 10),
    )
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{identifier}"><w:name w:val="{name}"/><w:pPr>{layout}</w:pPr>'
        f'<w:rPr><w:rFonts w:ascii="Arial" w:hAnsi="Arial"/>{look}<w:sz w:val="{2 * points}"/></w:rPr></w:style>'
        for identifier, name, layout, look, points in rows
    )
    return f"<w:styles {WORD}>{styles}</w:styles>"
