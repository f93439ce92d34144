"""The job and the views of Matrix Factorization."""
