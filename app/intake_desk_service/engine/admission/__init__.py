"""From a submission to a run on some replica: checked, queued, started, adopted and wound up."""
