package core

// Memo returns what build gave for this key on this graph, and calls it if it has
// not yet succeeded. A graph that is kept is kept with its memos, so the key must
// hold all else that the value depends on. As with a context's keys, give it a type of its own.
func Memo[Key comparable, Value any](graph *Graph, key Key, build func() (Value, error)) (Value, error) {
	stored, _ := graph.memos.Load(key)
	if value, known := stored.(Value); known {
		return value, nil
	}
	value, err := build()
	if err == nil {
		graph.memos.Store(key, value)
	}
	return value, err
}
