package source

import (
	"encoding/gob"
	"errors"
	"slices"
)

// runLength keeps a message small. Gob holds each in memory, and copies a large one many times as it grows.
const runLength = 1 << 15

// SaveList writes a long list for LoadList.
func SaveList[T any](out *gob.Encoder, list []T) error {
	err := out.Encode(len(list))
	for run := range slices.Chunk(list, runLength) {
		err = errors.Join(err, out.Encode(run))
	}
	return err
}

// LoadList reads what SaveList wrote.
func LoadList[T any](in *gob.Decoder, list *[]T) error {
	var length int
	if err := in.Decode(&length); err != nil || length == 0 {
		return err
	}
	*list = make([]T, length)
	for run := range slices.Chunk(*list, runLength) {
		if err := in.Decode(&run); err != nil { // gob fills a slice that has room in place
			return err
		}
	}
	return nil
}

// SaveMap writes a large map for LoadMap, which fills it several times faster than gob's reflection does.
func SaveMap[K comparable, V any](out *gob.Encoder, m map[K]V) error {
	keys, values := make([]K, 0, len(m)), make([]V, 0, len(m))
	for key, value := range m {
		keys, values = append(keys, key), append(values, value)
	}
	return errors.Join(SaveList(out, keys), SaveList(out, values))
}

// LoadMap reads what SaveMap wrote.
func LoadMap[K comparable, V any](in *gob.Decoder, m *map[K]V) error {
	var keys []K
	var values []V
	if err := LoadList(in, &keys); err != nil {
		return err
	}
	if err := LoadList(in, &values); err != nil {
		return err
	}
	*m = make(map[K]V, len(keys))
	for i, key := range keys {
		(*m)[key] = values[i]
	}
	return nil
}
