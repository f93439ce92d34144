"""The job and the views of Lesson. It shows the other widgets' views, with no controls."""
