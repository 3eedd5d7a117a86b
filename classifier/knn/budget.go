package knn

// Within sets how many postings a search may read, and returns the index.
func (ix *Index) Within(postings int) *Index {
	ix.budget = postings
	return ix
}
