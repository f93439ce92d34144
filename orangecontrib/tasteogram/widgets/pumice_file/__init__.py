"""The job behind Pumice File."""
