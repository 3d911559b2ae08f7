"""The two papers' tables beside ours."""
