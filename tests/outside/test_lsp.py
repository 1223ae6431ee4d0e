"""`zrf lsp`, driven by the pygls client with the capabilities of a real editor. ZRF names the program."""

import asyncio
import os

import pytest
import pytest_lsp
from lsprotocol import types

GAME = """\
(define step ($1 (verify empty?) add))
(define both (step) (step $2))
(game (title "𝄞 Toy") (players White Black) (turn-order White Black)
  (board (grid (start-rectangle 0 0 9 9) (dimensions ("a/b" (9 0)) ("2/1" (0 9))) (directions (n 0 -1) (e 1 0))))
  (board-setup (White (Man a1)))
  (piece (name Man) (moves (both n e))))
"""

pytestmark = pytest.mark.asyncio


@pytest_lsp.fixture(
    params=["neovim", "visual-studio-code"],
    config=pytest_lsp.ClientServerConfig(server_command=[os.environ["ZRF"], "lsp"]),
)
async def client(lsp_client: pytest_lsp.LanguageClient, request):
    capabilities = pytest_lsp.client_capabilities(request.param)
    await lsp_client.initialize_session(types.InitializeParams(capabilities=capabilities))
    yield
    await lsp_client.shutdown_session()


class Buffer:
    def __init__(self, client, uri, text):
        self.client, self.uri, self.text, self.version = client, uri, text, 1
        self.id = types.TextDocumentIdentifier(uri)
        client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "zrf", 1, text)))

    def become(self, text):
        self.text, self.version = text, self.version + 1
        self.client.diagnostics.clear()
        self.client.text_document_did_change(
            types.DidChangeTextDocumentParams(
                types.VersionedTextDocumentIdentifier(self.version, self.uri),
                [types.TextDocumentContentChangeWholeDocument(text)],
            )
        )

    def position(self, marked):
        """Where the | is in a piece of the text."""
        lines = self.text[: self.text.index(marked.replace("|", "")) + marked.index("|")].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    async def diagnostics(self):
        async with asyncio.timeout(60):
            while self.uri not in self.client.diagnostics:
                await asyncio.sleep(0.02)
        return list(self.client.diagnostics[self.uri])

    async def definition(self, marked):
        params = types.DefinitionParams(self.id, self.position(marked))
        return [(place.uri, place.range.start) for place in await self.client.text_document_definition_async(params)]

    async def hover(self, marked):
        params = types.HoverParams(self.id, self.position(marked))
        return (await self.client.text_document_hover_async(params)).contents.value

    async def completions(self, marked):
        params = types.CompletionParams(self.id, self.position(marked))
        answer = await self.client.text_document_completion_async(params)
        return {item.label for item in answer.items} if answer else set()


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "my gäme.zrf").as_uri()


async def test_diagnostics_follow_the_typing(client, uri):
    buffer = Buffer(client, uri, GAME.replace("\n", "\r\n"))
    assert await buffer.diagnostics() == []

    buffer.become(GAME.replace("(turn-order White", "(turn-order Whyte"))
    [error] = await buffer.diagnostics()
    assert error.severity == types.DiagnosticSeverity.Error
    assert (error.range.start, error.range.end) == (buffer.position("|Whyte"), buffer.position("Whyte|"))
    assert "did you mean `White`?" in error.message

    buffer.become(GAME.replace("add", "add capture"))
    [warning] = await buffer.diagnostics()
    assert (warning.code, warning.range.start) == ("late-effect", buffer.position("|capture"))
    assert warning.related_information[-1].location.range.start == buffer.position("|(both n")

    client.diagnostics.clear()
    client.text_document_did_close(types.DidCloseTextDocumentParams(buffer.id))
    assert await buffer.diagnostics() == []


async def test_an_included_part_is_read_with_its_game_and_unsaved(client, tmp_path):
    first_line, rest = GAME.split("\n", 1)
    (tmp_path / "main.zrf").write_text('(include "Part.txt")\n' + rest, encoding="utf-8")
    (tmp_path / "part.txt").write_text(first_line)
    part = Buffer(client, (tmp_path / "part.txt").as_uri(), first_line.replace("empty?", "(piece? Men)"))
    assert "unknown piece `Men`" in (await part.diagnostics())[0].message

    main = Buffer(client, (tmp_path / "main.zrf").as_uri(), (tmp_path / "main.zrf").read_text(encoding="utf-8"))
    assert (await main.diagnostics())[0].range.start == main.position("|(step)")
    assert await main.definition("(st|ep)") == [(part.uri, part.position("|step"))]
    assert await main.definition("Pa|rt.txt") == [(part.uri, types.Position(0, 0))]
    part.become(first_line)
    assert await main.diagnostics() == []


async def test_names_lead_to_their_definitions(client, uri):
    buffer = Buffer(client, uri, GAME)
    for use, definition in [("(both| n", "|both (step)"), ("(|Man a1", "name |Man"), ("both |n e", "(|n 0")]:
        assert await buffer.definition(use) == [(uri, buffer.position(definition))]
    assert await buffer.definition("order Wh|ite") == [(uri, buffer.position("players |White"))]


async def test_the_macro_that_is_read_last_is_the_definition(client, tmp_path, uri):
    (tmp_path / "last.txt").write_text("(define step ($1 add))")
    buffer = Buffer(client, uri, GAME + '(include "last.txt")')
    assert [place for place, _ in await buffer.definition("(st|ep)")] == [(tmp_path / "last.txt").as_uri()]


async def test_hover_expands_a_call_or_shows_the_macro_while_the_file_is_broken(client):
    buffer = Buffer(client, "untitled:Untitled-1", GAME)
    assert "(n (verify empty?) add)\n(e (verify empty?) add)" in await buffer.hover("(bo|th n")
    assert "($1 (verify empty?) add)" in await buffer.hover("(|step)")
    buffer.become(GAME + '(define quote "```") (quote')
    assert "(define both (step) (step $2))" in await buffer.hover("(bo|th n")
    assert '````zrf\n(define quote "```")\n````' in await buffer.hover("(quote|")


async def test_completion_knows_where_it_is(client, uri):
    buffer = Buffer(client, uri, GAME + "; a comment\n(variant (piece (name B) (moves ((ver")
    in_code = await buffer.completions("((ver|")
    assert {"verify", "not-empty?", "step", "n", "Man"} <= in_code
    assert "board-setup" not in in_code
    assert "board-setup" in await buffer.completions("(variant (|")
    buffer.become(GAME + "; a comment\n(define more (not-fr) (piece? M))")
    assert all(word.startswith("not-") for word in await buffer.completions("not-fr|"))
    assert await buffer.completions("piece? M|") == {"Man"}
    assert await buffer.completions("a com|ment") == set()


async def test_formatting_gives_one_edit_or_none(client, uri):
    buffer = Buffer(client, uri, '( game\r\n"𝄞" )')
    params = types.DocumentFormattingParams(buffer.id, types.FormattingOptions(4, True))
    [edit] = await client.text_document_formatting_async(params)
    assert (edit.new_text, edit.range.end) == ('(game\r\n  "𝄞")\r\n', types.Position(1, 6))
    for text in [edit.new_text, "( game"]:
        buffer.become(text)
        assert not await client.text_document_formatting_async(params)
