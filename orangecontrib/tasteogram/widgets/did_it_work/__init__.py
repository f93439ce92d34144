"""The job and the views of Did It Work?"""
