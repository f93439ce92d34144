"""The job behind Pool Classes."""
