"""A running survey's links: the pupils' for the projector, and the teacher's secret ones."""

from collections.abc import Callable

from AnyQt.QtWidgets import (
    QApplication,
    QComboBox,
    QDialog,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from orangecontrib.tasteogram.classroom.rules import Rules
from orangecontrib.tasteogram.classroom.serving.server import Server
from orangecontrib.tasteogram.i18n import _, speaking
from orangecontrib.tasteogram.widgets.class_survey.qr_code import QrCode
from orangecontrib.tasteogram.widgets.views.choices import confirmed
from orangecontrib.tasteogram.widgets.views.text import Note


class LinkView(QWidget):
    """The pupils' QR code, over a choice of addresses and the buttons that copy links."""

    def __init__(self) -> None:
        super().__init__()
        self.server: Server | None = None
        self.rules = Rules(least=1, most=1)
        self.chosen = ""
        """The link that the teacher chose, which outlasts a change in the links' order."""
        self._listed_links: list[str] = []
        self.qr_code = QrCode()
        self.advice = Note()  # in the message bar, another warning would hide it
        self.links = QComboBox()
        self.links.setToolTip(_("If the tablets cannot open the link, try another address."))
        self.links.textActivated.connect(self._choose)

        copy = QPushButton(_("Copy Link"), autoDefault=False)
        copy.clicked.connect(lambda: self._copy(lambda _server, link: link))
        menu = QMenu(self)
        menu.addAction(_("Open the Teacher's Page on a Phone…"), self.show_teachers_code)
        menu.addAction(
            _("Copy the Link to the Teacher's Page"), lambda: self._copy(Server.teacher_link)
        )
        menu.addAction(_("Copy Data Link"), lambda: self._copy(Server.data_link))
        for_the_teacher = QPushButton(_("For the Teacher"), autoDefault=False)
        for_the_teacher.setMenu(menu)

        bar = QHBoxLayout()
        bar.addWidget(self.links, 1)
        bar.addWidget(copy)
        bar.addWidget(for_the_teacher)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.qr_code, 1)
        layout.addWidget(self.advice)
        layout.addLayout(bar)

    def show_server(self, server: Server | None, rules: Rules) -> None:
        """Show the server's links. The words around the code are in the class's language."""
        self.server = server
        self.rules = rules
        if server is None:
            return
        server.chosen_link = self.chosen
        if (links := server.pupil_links()) != self._listed_links:
            self._listed_links = links
            self.links.clear()
            self.links.addItems(links)
            self.links.setCurrentText(self.chosen)
        self.advice.say([server.advice()])
        with speaking(rules.language):
            self.qr_code.show_link(self.links.currentText(), rules.is_open)

    def _choose(self, link: str) -> None:
        self.chosen = link
        self.show_server(self.server, self.rules)

    def _copy(self, link_of: Callable[[Server, str], str]) -> None:
        """Copy the link that `link_of` makes from the server and the pupils' link."""
        if self.server is not None:
            QApplication.clipboard().setText(link_of(self.server, self.links.currentText()))

    def show_teachers_code(self) -> None:
        """Show the QR code of the teacher's page, once the teacher says that the class cannot see
        it.
        """
        question = _("Whoever scans this code can see and remove answers. Is the projector off?")
        if (server := self.server) and confirmed(self, question, _("Show the Code")):
            dialog = QDialog(self, windowTitle=_("For the teacher"))
            code = QrCode()
            code.show_secret(server.teacher_link(self.links.currentText()))
            QVBoxLayout(dialog).addWidget(code)
            dialog.resize(420, 480)
            dialog.exec()
            dialog.deleteLater()
