"""What-if edits to a sentence."""
