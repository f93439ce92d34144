"""Measurements for doc/figures.md. Run each from the project's folder: python -m benchmark.NAME"""
