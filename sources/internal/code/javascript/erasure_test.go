package javascript

import "testing"

func TestANameThatIsExportedTwiceKeepsItsStrongestMeaning(t *testing.T) {
	weakestFirst := []export{{name: "a"}, {name: "a", remote: "b"}, {name: "a", isValue: true}}
	for i, first := range weakestFirst {
		for j, second := range weakestFirst {
			all := exports{}
			all.add(first)
			all.add(second)
			want := weakestFirst[max(i, j)]
			if got := all["a"]; got != want {
				t.Errorf("%+v and then %+v gave %+v, want %+v", first, second, got, want)
			}
		}
	}
}
