"""Why a measure errs: causes, slices, and what a change would fix."""
