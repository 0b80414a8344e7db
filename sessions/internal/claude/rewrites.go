package claude

import "slices"

func (e *event) Doubts() map[string]string {
	if e.call == nil || e != e.call.post {
		return nil
	}
	doubts := map[string]string{}
	if e.outputReplaced() {
		doubts["tool_response"] = "a hook replaced the result, and the transcript has only the replacement"
	}
	return doubts
}

// outputReplaced reports whether a hook of this event replaced the call's result.
func (e *event) outputReplaced() bool {
	return e.MayHaveMessages() && slices.ContainsFunc(e.Recorded(), rewroteOutput)
}
