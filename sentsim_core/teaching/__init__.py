"""What-if edits, blind spots and lessons."""
