"""Why a measure errs: its errors, their cues, and fixes to try."""
