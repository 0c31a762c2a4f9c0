"""The agent loop, delegation, the approval gate and recovery. The only importer of DBOS."""
