"""What pupils and the teacher can change in a survey: functions from `Contents` to `Contents`."""
