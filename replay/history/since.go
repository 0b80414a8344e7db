package history

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"
)

// ParseSince reads an age, such as 90m, 12h, 7d or 2w, or a date, with a time if wanted. Without a zone it is now's.
func ParseSince(text string, now time.Time) (time.Time, error) {
	text = strings.ToUpper(strings.TrimSpace(text))
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), now.Location()); err == nil {
			return t, nil
		}
	}
	const day = 24 * time.Hour
	units := map[string]time.Duration{"S": time.Second, "M": time.Minute, "H": time.Hour, "D": day, "W": 7 * day}
	for suffix, unit := range units {
		number, found := strings.CutSuffix(text, suffix)
		if n, err := strconv.ParseFloat(strings.TrimSpace(number), 64); found && err == nil && n >= 0 {
			return now.Add(-time.Duration(min(n*float64(unit), math.MaxInt64/2))), nil
		}
	}
	return time.Time{}, errors.New("expected an age such as 12h, 7d or 2w, or a date such as 2026-03-01")
}
