"""What hook files know as captain_hook and cc_transcript. It declares and runs callbacks; hooktui decides."""
