"""What differs between two sentences, with the words that show it."""
