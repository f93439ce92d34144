"""The job and the views of Class Survey."""
