package evaluate

import "math/rand/v2"

// Folds deals groups of items into folds of about equal size, the same way every time.
// Items with the same group stay together.
func Folds[G comparable](groups []G, count int) [][]int {
	var members [][]int
	place := map[G]int{}
	for item, group := range groups {
		at, seen := place[group]
		if !seen {
			at, place[group], members = len(members), len(members), append(members, nil)
		}
		members[at] = append(members[at], item)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	folds := make([][]int, min(count, len(members)))
	for i, group := range members {
		folds[i%len(folds)] = append(folds[i%len(folds)], group...)
	}
	return folds
}
