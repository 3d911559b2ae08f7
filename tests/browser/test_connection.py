from classroom import visitor
from driving import give, is_chosen, press, sees, settle
from serving import serve
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from sentsim_core.ui import show


def test_no_message_refers_to_one_that_the_browser_may_have_dropped(visit):
    """Such a reference ends the tab's connection for good. Quick clicks bring that about, but only now and then."""
    frames = []
    page = visit(a="Rain fell.", b="Snow fell.")
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.reload()
    settle(page)
    press(page, "What if")
    is_chosen(page, "What if")
    settle(page)
    kinds = {ForwardMsg.FromString(frame).WhichOneof("type") for frame in frames}
    assert "delta" in kinds
    assert "ref_hash" not in kinds


def test_an_unkept_file_is_held_for_its_time_however_busy_or_idle_the_server(visit):
    def reopened():
        page.goto(address)
        settle(page)
        return page.locator("body").inner_text()

    with serve(STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="8") as server:
        page = visit("your_data", server.url)
        give(page, "mine.csv", "a,b\nIce melts.,Owls hunt.")
        sees(page, "Score 1 pairs")
        settle(page)
        address = page.url
        page.goto("about:blank")
        for _ in range(130):  # Streamlit's own store holds 128.
            with visitor(server.url):
                pass
        assert "mine.csv" in reopened()
        page.goto("about:blank")
        page.wait_for_timeout(8000)
        assert "mine.csv" not in reopened()


def test_an_older_drawing_that_arrives_late_is_not_shown(browser):
    page = browser.new_page()
    page.set_content('<div class="ss"></div>')
    script = show.asset("block.js").replace("export default function", "window.draw = function")
    page.add_script_tag(content=f"function markLessonsDone() {{}}\n{script}")
    for serial, text in ((2, "The verdict"), (1, "Reading")):
        data = {"key": "answer", "serial": serial, "html": text}
        page.evaluate("data => draw({ parentElement: document.body, data })", data)
    assert page.inner_text(".ss") == "The verdict"
