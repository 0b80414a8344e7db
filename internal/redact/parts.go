package redact

// A gram is a few bytes in a row of a secret. The first bytes of one, if they are fewer, are followed by zeros.
type gram [shortestKnown]byte

func gramOf(text string) (g gram) {
	copy(g[:], text)
	return g
}

// parts knows a secret by what a cut has left of it, in a time that does not grow with the number of secrets. A text
// counts as a part if each of its grams is in some secret.
type parts struct {
	secrets []string
	grams   map[gram]int32 // into secrets
	indexed int            // how many of those are in grams, since most texts have no cut
}

func (p *parts) add(secret string) { p.secrets = append(p.secrets, secret) }

// owner is the first secret that has the text as a gram, or "".
func (p *parts) owner(text string) string {
	if p.grams == nil {
		p.grams = map[gram]int32{}
	}
	for ; p.indexed < len(p.secrets); p.indexed++ {
		secret := p.secrets[p.indexed]
		for end := Shortest; end <= len(secret); end++ {
			g := gramOf(secret[max(0, end-shortestKnown):end])
			if _, taken := p.grams[g]; !taken {
				p.grams[g] = int32(p.indexed)
			}
		}
	}
	if i, ok := p.grams[gramOf(text)]; ok {
		return p.secrets[i]
	}
	return ""
}

// before finds the part of a secret that ends at an offset. One that is shorter than a gram must start the secret, and
// a word of the text.
func (p *parts) before(text string, end int) (start int, secret string) {
	start = end - shortestKnown
	if start >= 0 {
		secret = p.owner(text[start:end])
	}
	if secret != "" {
		for start > max(0, end-longestKnown) && p.owner(text[start-1:][:shortestKnown]) != "" {
			start--
		}
		return start, secret
	}
	for start = max(0, start+1); start <= end-Shortest; start++ {
		if secret = p.owner(text[start:end]); secret != "" && startsWord(text, start) {
			return start, secret
		}
	}
	return end, ""
}

// after finds the part of a secret that starts at an offset.
func (p *parts) after(text string, start int) (end int, secret string) {
	end = start + shortestKnown
	if end <= len(text) {
		secret = p.owner(text[start:end])
	}
	for secret != "" && end < min(len(text), start+longestKnown) && p.owner(text[end+1-shortestKnown:end+1]) != "" {
		end++
	}
	return end, secret
}
