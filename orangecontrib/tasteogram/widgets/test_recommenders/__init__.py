"""The views of Test Recommenders."""
