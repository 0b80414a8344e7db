package themes

// A palette is the handful of colours from which every role's style is derived.
type palette struct {
	muted, faint, border                           Color
	blue, cyan, green, yellow, orange, red, purple Color
	paper                                          Color // text on a coloured background
	selected, idle                                 Color
	addedLine, addedWord, removedLine, removedWord Color
}

func dark() palette {
	return palette{
		muted: Color{"#9aa3b8", "248", "7"}, faint: Color{"#737c92", "243", "8"}, border: Color{"#454c5e", "239", "8"},
		blue: Color{"#7fb0ff", "111", "12"}, cyan: Color{"#6fd3de", "80", "14"}, green: Color{"#8fd681", "114", "10"},
		yellow: Color{"#f0cd78", "222", "11"}, orange: Color{"#ffa566", "215", "3"}, red: Color{"#ff7d8a", "210", "9"},
		purple: Color{"#c9a2ff", "183", "13"}, paper: Color{"#14161c", "233", "0"},
		selected: Color{"#2b3a5c", "238", ""}, idle: Color{"#282c38", "236", ""},
		addedLine: Color{"#17301f", "22", ""}, addedWord: Color{"#235a33", "28", ""},
		removedLine: Color{"#3a1c22", "52", ""}, removedWord: Color{"#702a35", "88", ""},
	}
}

func light() palette {
	return palette{
		muted: Color{"#565f70", "240", "8"}, faint: Color{"#7a8292", "244", "8"}, border: Color{"#bcc2ce", "250", "7"},
		blue: Color{"#1558c9", "26", "4"}, cyan: Color{"#08707f", "30", "6"}, green: Color{"#17722f", "28", "2"},
		yellow: Color{"#8a6100", "94", "3"}, orange: Color{"#b04a00", "130", "3"}, red: Color{"#c41f35", "160", "1"},
		purple: Color{"#7a3fd0", "91", "5"}, paper: Color{"#ffffff", "231", "15"},
		selected: Color{"#d5e3fc", "189", ""}, idle: Color{"#e9ebf0", "254", ""},
		addedLine: Color{"#e2f8e6", "194", ""}, addedWord: Color{"#abeab9", "157", ""},
		removedLine: Color{"#ffe9e9", "224", ""}, removedWord: Color{"#ffbfc2", "217", ""},
	}
}

func (p palette) theme() *Theme {
	return &Theme{styles: [roleCount]Style{
		Strong:        {Bold: true},
		Muted:         {Foreground: p.muted},
		Faint:         {Foreground: p.faint},
		Accent:        {Foreground: p.blue},
		Key:           {Foreground: p.blue, Bold: true},
		Border:        {Foreground: p.border},
		BorderFocused: {Foreground: p.blue},
		TitleFocused:  {Foreground: p.blue, Bold: true},
		Selected:      {Background: p.selected, Bold: true},
		SelectedIdle:  {Background: p.idle},
		Badge:         {Foreground: p.paper, Background: p.blue, Bold: true},
		Warning:       {Foreground: p.yellow},

		Fired:   {Foreground: p.red, Bold: true},
		Asked:   {Foreground: p.cyan, Bold: true},
		Passed:  {Foreground: p.green},
		Skipped: {Foreground: p.faint},
		Unknown: {Foreground: p.yellow, Bold: true},
		Failed:  {Foreground: p.red, Bold: true},

		Clipped:    {Foreground: p.orange},
		ClipMarker: {Foreground: p.paper, Background: p.orange, Bold: true},

		Added:          {Foreground: p.green},
		AddedLine:      {Background: p.addedLine},
		AddedWord:      {Background: p.addedWord, Bold: true},
		Removed:        {Foreground: p.red},
		RemovedLine:    {Background: p.removedLine},
		RemovedWord:    {Background: p.removedWord, Bold: true},
		Introduced:     {Foreground: p.yellow, Bold: true},
		IntroducedCode: {Underline: true},

		Lane1: {Foreground: p.purple},
		Lane2: {Foreground: p.cyan},
		Lane3: {Foreground: p.orange},

		Keyword:  {Foreground: p.purple},
		Type:     {Foreground: p.yellow},
		Function: {Foreground: p.blue},
		String:   {Foreground: p.green},
		Number:   {Foreground: p.orange},
		Comment:  {Foreground: p.muted, Italic: true},
		Operator: {Foreground: p.cyan},
	}}
}

// highContrast has no greys: secondary text is as strong as any other, and the cursor is underlined.
func highContrast(darkBackground bool) *Theme {
	p := palette{
		blue: Color{"#0030a0", "19", "4"}, cyan: Color{"#004d57", "23", "6"}, green: Color{"#004d12", "22", "2"},
		yellow: Color{"#5c4000", "58", "3"}, orange: Color{"#7a2e00", "94", "3"}, red: Color{"#94000f", "88", "1"},
		purple: Color{"#55119e", "54", "5"}, paper: Color{"#ffffff", "231", "15"}, idle: Color{"#dadada", "253", ""},
		addedLine: Color{"#d7ffd7", "194", ""}, addedWord: Color{"#9cf5a6", "157", ""},
		removedLine: Color{"#ffe0e0", "224", ""}, removedWord: Color{"#ffc0c0", "217", ""},
	}
	if darkBackground {
		p = palette{
			blue: Color{"#9fd0ff", "153", "12"}, cyan: Color{"#5fffff", "87", "14"},
			green: Color{"#87ff87", "120", "10"}, yellow: Color{"#ffff5f", "227", "11"},
			orange: Color{"#ffc887", "222", "11"}, red: Color{"#ffafaf", "217", "9"},
			purple: Color{"#ecc4ff", "219", "13"}, paper: Color{"#000000", "16", "0"},
			idle:      Color{"#3a3a3a", "237", ""},
			addedLine: Color{"#002e00", "22", ""}, addedWord: Color{"#005200", "28", ""},
			removedLine: Color{"#420000", "52", ""}, removedWord: Color{"#7a0000", "88", ""},
		}
	}
	t := p.theme()
	t.styles[Selected] = Style{Background: p.idle, Bold: true, Underline: true}
	t.styles[TitleFocused] = t.styles[Badge]
	return t
}

// colourless uses attributes only.
func colourless() *Theme {
	t := new(Theme)
	emphasised := []Role{Strong, Key, BorderFocused, SelectedIdle, Fired, Asked, Unknown, Failed, Clipped, Introduced}
	for _, role := range emphasised {
		t.styles[role].Bold = true
	}
	for _, role := range []Role{Selected, TitleFocused, Badge, ClipMarker, AddedWord, RemovedWord} {
		t.styles[role].Reverse = true
	}
	t.styles[Border].Faint = true
	t.styles[IntroducedCode].Underline = true
	return t
}
