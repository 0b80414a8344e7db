package expr

import "testing"

func TestListsOfStringsDecodeAlikeByEitherWay(t *testing.T) {
	for text, want := range map[string]string{
		`["a","",",","]","é"]`: `["a", "", ",", "]", "é"]`, `["a",1,"b"]`: `["a", 1, "b"]`, `["a", "b"]`: `["a", "b"]`,
		`["a\",\"b"]`: `["a\",\"b"]`, `["a",["b"],"c"]`: `["a", ["b"], "c"]`, `[""]`: `[""]`,
	} {
		if got := decodeFrozen([]byte(text)).String(); got != want {
			t.Errorf("%s gives %s", text, got)
		}
	}
}
