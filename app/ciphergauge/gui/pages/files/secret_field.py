"""Where the password or key is typed, and what is said about it."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from PySide6 import QtCore
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QFrame, QLineEdit, QPushButton

from ciphergauge import units
from ciphergauge.errors import UsageError
from ciphergauge.formats.bare_settings import BareSettings, Format
from ciphergauge.formats.settings import Settings
from ciphergauge.gui.task import WAIT_FOR_A_RUN, Task, in_turn
from ciphergauge.gui.theme import MARGIN, TIGHT, Theme
from ciphergauge.gui.widgets.basics import STRETCH, Message, Text, button, column, in_words, row, tip
from ciphergauge.keys.methods import KeyMethod, check_secret
from ciphergauge.keys.secret import Secret
from ciphergauge.progress import Progress

if TYPE_CHECKING:
    from ciphergauge.bruteforce.estimator import Estimate

_SHOWN_BYTES = 128
_WEAK_UNDER = 100 * units.YEAR
_USED_AS_IT_IS = "The raw format gives this key to the cipher as it is, for every file."


class SecretField(QFrame):
    changed = Signal()
    entered = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._settings: Settings | BareSettings | None = None  # None where the files' headers have them
        self._encrypting = False
        self.password, self.again = QLineEdit(), QLineEdit()
        self.reveal = QPushButton()
        self.reveal.setCheckable(True)
        self.reveal.setAccessibleName("Show what is typed")
        self.reveal.setToolTip(tip("Show what is typed"))
        self.in_hex = QCheckBox("Hex")
        self.in_hex.setAccessibleName("The key is in hexadecimal")
        self.generate = button("Generate key", self._generate, "link", "Fill in a random key of this size.")
        self.show_key = button("Show key", self._show_key, "link")
        self.counter, self.strength, self.problem = Message(), Message(), Message("error")
        self._judging = Task(self)
        self._judging.produced.connect(lambda produced: self._show_strength(produced[0]))
        self._pause = QTimer(self, singleShot=True, interval=200)
        self._pause.timeout.connect(self._judge)
        for signal in (self.password.textChanged, self.again.textChanged, self.in_hex.toggled, self.reveal.toggled):
            signal.connect(self._edited)
        self.password.returnPressed.connect(self._next)
        self.again.returnPressed.connect(self.entered)
        theme.changed.connect(self._refresh)
        tools = row(self.in_hex, self.generate, self.show_key, STRETCH, spacing=0)
        first = row(self.password, self.reveal, spacing=TIGHT)
        self.setLayout(column(first, self.again, self.problem, self.counter, self.strength, tools, spacing=TIGHT))
        self.setTabOrder(self.password, self.again)
        self._refresh()

    def ask_for(self, settings: Settings | BareSettings | None, encrypting: bool) -> None:
        if (settings, encrypting) != (self._settings, self._encrypting):
            self._settings, self._encrypting = settings, encrypting
            self._refresh()

    @property
    def _method(self) -> KeyMethod | None:
        """None too for OpenSSL's methods, which all take a salted password, at costs that are not estimated."""
        settings = self._settings
        if settings is None or (isinstance(settings, BareSettings) and settings.format is Format.OPENSSL):
            return None
        return KeyMethod(settings.key_method)

    @property
    def is_text(self) -> bool:
        return not (self._method is KeyMethod.RAW and self.in_hex.isChecked())

    @property
    def _noun(self) -> str:
        if self._settings is None:
            return "password or key"
        return "key" if self._method and not self._method.stretches else "password"

    def _typed(self) -> Secret:
        if not self.password.text():
            raise UsageError(f"type a {self._noun}" if self._encrypting else f"type the {self._noun}")
        secret = Secret.password(self.password.text()) if self.is_text else Secret.hex_key(self.password.text())
        if self._settings and self._method:
            check_secret(secret, self._method, self._settings.bits, self._settings.key_bytes)
        return secret

    def secret(self) -> Secret:
        """Raises UsageError, saying what is still to be done."""
        secret = self._typed()
        if self._needs_repeating() and self.again.text() != self.password.text():
            unfinished = self.password.text().startswith(self.again.text())
            raise UsageError(f"type the {self._noun} again" if unfinished else f"the two {self._noun}s differ")
        return secret

    def secret_to_decrypt(self) -> Secret:
        """Whatever the form is set to."""
        if not self.password.text():
            raise UsageError("type the password or key")
        return Secret.password(self.password.text())

    def forget(self) -> None:
        for field in (self.password, self.again):
            field.setText("")  # unlike clear(), this also empties the undo history
        self.reveal.setChecked(False)

    def refuse(self, why: str) -> None:
        self.problem.say(why)
        self.password.setFocus()
        self.password.selectAll()

    def _needs_repeating(self) -> bool:
        return self._encrypting and not self.reveal.isChecked()

    def invite(self) -> None:
        """Take the cursor, if typing is what is left to do."""
        if not self.password.text():
            self.password.setFocus()

    def _next(self) -> None:
        if self._needs_repeating() and self.again.text() != self.password.text():
            self.again.setFocus()
        else:
            self.entered.emit()

    def _edited(self) -> None:
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        shown, raw = self.reveal.isChecked(), self._method is KeyMethod.RAW
        for field, name in ((self.password, self._noun.capitalize()), (self.again, f"{self._noun.capitalize()} again")):
            field.setEchoMode(QLineEdit.EchoMode.Normal if shown else QLineEdit.EchoMode.Password)
            field.setPlaceholderText(name)
            field.setAccessibleName(name)
        self.reveal.setIcon(self._theme.icon("eye-off-outline" if shown else "eye-outline"))
        self.again.setVisible(self._needs_repeating())
        self.in_hex.setVisible(raw)
        self.generate.setVisible(raw and self._encrypting)
        self.show_key.setVisible(self._method is not None and not self._method.stretches)
        mistyped = self._needs_repeating() and not self.password.text().startswith(self.again.text())
        self.problem.say(f"The two {self._noun}s differ." if mistyped else "")
        self._count()
        try:
            self._typed()
            obstacle = ""
        except UsageError as error:
            obstacle = in_words(error)
        self.show_key.setEnabled(not obstacle)
        self.show_key.setToolTip(tip(obstacle or "See the bytes that become the key."))
        self._judging.abandon()
        if obstacle or not self._encrypting or self._method is None or not self.is_text:
            self._pause.stop()
            self.strength.say("")
        else:
            self._pause.start()

    def _count(self) -> None:
        if self._settings is None or self._method is not KeyMethod.RAW:
            self.counter.say("")
            return
        needed, text = self._settings.key_bytes, self.password.text()
        try:
            count = len((Secret.password(text) if self.is_text else Secret.hex_key(text)).material) if text else 0
        except UsageError:
            self.counter.say(f"{needed} bytes are {2 * needed} hex digits", "muted")
            return
        self.counter.say(f"{count} of {needed} bytes", "success" if count == needed else "muted")

    def _judge(self) -> None:
        if (settings := self._settings) is None or (method := self._method) is None:
            return
        secret = self._typed()

        def work(progress: Progress) -> Iterator["Estimate"]:
            with in_turn(progress, WAIT_FOR_A_RUN):
                from ciphergauge.bruteforce.estimator import weakest_link

                yield weakest_link(secret, method, settings.cipher, settings.bits)

        self._judging.start(work)

    def _show_strength(self, estimate: "Estimate") -> None:
        weak = estimate.average_seconds < _WEAK_UNDER
        self.strength.say(
            f"Guessable in {units.span(estimate.average_seconds)} (extrapolated)", "caution" if weak else "muted"
        )
        self.strength.setToolTip(
            tip(f"{estimate.attacker.title}, with guesses counted by zxcvbn.\n{estimate.describe()}")
        )

    def _generate(self) -> None:
        if self._settings:
            self.in_hex.setChecked(True)
            self.reveal.setChecked(True)
            self.password.setText(os.urandom(self._settings.key_bytes).hex())
            self.password.setFocus()
            self.password.selectAll()
            self.strength.say("Copy this key somewhere safe. Without it, the files cannot be decrypted.", "caution")

    def _show_key(self) -> None:
        from ciphergauge.keys.explanation import OWN_KEYS, explain

        if self._settings is None or self._method is None:
            return
        dialog = QDialog(self)
        dialog.setAttribute(QtCore.Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("The key")
        layout = column(margin=MARGIN)
        for step in explain(self._typed(), self._method, self._settings.bits, self._settings.key_bytes):
            shown = step.value[:_SHOWN_BYTES]
            lines = [shown[start : start + 16].hex(" ") for start in range(0, len(shown), 16)]
            value = Text("\n".join(lines) + (" …" if shown != step.value else ""), "code")
            value.setTextInteractionFlags(QtCore.Qt.TextInteractionFlag.TextSelectableByMouse)
            layout.addLayout(column(Text(step.title, "field"), value, spacing=TIGHT))
        layout.addWidget(Text(OWN_KEYS if isinstance(self._settings, Settings) else _USED_AS_IT_IS, "lead", wrap=True))
        layout.addLayout(row(STRETCH, button("Close", dialog.accept)))
        dialog.setLayout(layout)
        dialog.setMinimumWidth(420)
        dialog.open()
