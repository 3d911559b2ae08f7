"""Users' files: bytes to a grid of text, the grid to a layout, and the layout to pairs. All of it streams."""
