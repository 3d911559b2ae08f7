"""Why a measure errs: its errors, their cues, fixes to try, and the analyst's notes."""
