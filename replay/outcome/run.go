package outcome

import (
	"slices"
	"strings"

	"github.com/hooktui/hooktui/internal/display"
	"github.com/hooktui/hooktui/replay"
)

// SentWords explains the run of a hook that has RanElsewhere.
const SentWords = "This is the run that the bundle's sender made. Nothing was run here."

// RunNotes says what else there is to know of a run than its reply: what it wrote, and how far it can be trusted.
func RunNotes(r *replay.Run) (notes []string) {
	if len(r.Changes) > 0 {
		notes = append(notes, "changed in its copy: "+someOf(r.Changed()))
	}
	if slices.Equal(r.Uncertain, []string{"."}) {
		notes = append(notes, "may have depended on files that it lacked: there is no project to copy (--project)")
	} else if len(r.Uncertain) > 0 {
		notes = append(notes, "may have depended on files that are uncertain at this event: "+someOf(r.Uncertain))
	}
	if len(r.Outdated) > 0 {
		notes = append(notes, Outdated(r.Outdated))
	}
	if r.Clean {
		notes = append(notes, "started clean, without what hooks wrote outside the project at earlier events")
	}
	return notes
}

// Outdated says, after a hook's name, that it did not get today's text of those files, and how it would.
func Outdated(files []string) string {
	return "names " + someOf(files) + ", and ran with the session's version, not today's. To run it with today's, " +
		"write a test for `hooktui test`, or keep the file in a folder of hook scripts"
}

func someOf(paths []string) string {
	const most = 8
	if len(paths) <= most {
		return strings.Join(paths, ", ")
	}
	return strings.Join(paths[:most], ", ") + " and " + display.Count(len(paths)-most, "other")
}
