"""Where our files live, how they are written safely, and the user's saved work."""
