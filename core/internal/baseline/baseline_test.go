package baseline

import (
	"maps"
	"testing"
)

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"version":1,"findings":[{"code":"a","node":"b","subject":"\"<\n","count":2},{"code":"c","file":"d"}]}`))
	f.Add([]byte("{\n<<<<<<< ours\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		set, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(set.Format()); err != nil || !maps.Equal(set, again) {
			t.Errorf("%v was written and read back as %v (%v)", set, again, err)
		}
	})
}
