from driving import is_chosen, press, settle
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
