from classroom import visitor
from driving import give, is_chosen, press, sees, settle
from serving import serve
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg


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
