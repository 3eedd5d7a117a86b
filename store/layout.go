package store

import (
	"bytes"
	"encoding/binary"
	"hash/fnv"
	"os"
)

// The seals cover values, but not the tree of pages that leads to them, and bbolt trusts that. One flipped bit
// there can loop for ever, hide a value, or lead to a free page with an older one. So this file reads bbolt's
// format (version 2, see its internal/common) and checks the tree before bbolt follows it.
const (
	pageSize    = 4096
	metaPages   = 2
	headSize    = 16 // of a page: its id, kind, count of elements, and count of further pages
	elementSize = 16
	bucketSize  = 16 // its root page, or 0 if that follows inline, and its sequence

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10

	// Opening a store of more pages than this checks its branches alone; Verify and Backup always check all.
	leavesOnOpening = 32 << 20 / pageSize
)

var native = binary.NativeEndian

// meta is the start of one of the first two pages, which commits write in turn.
type meta struct {
	_                                         [headSize]byte
	Magic, Version, PageSize, Flags           uint32
	Root, RootSequence, Freelist, Count, Txid uint64
	Checksum                                  uint64
}

func (m meta) soundAs(txid uint64) bool {
	m.Txid = txid
	encoded, _ := binary.Append(nil, native, m)
	sum := fnv.New64a()
	_, _ = sum.Write(encoded[headSize : len(encoded)-8])
	return sum.Sum64() == m.Checksum
}

// layout is the pages of one committed state.
type layout struct {
	file                  *os.File
	root, freelist, count uint64
	taken                 []bool
	free                  []uint64 // known after check
	buffer                []byte
}

// readLayout must not run during a commit. It refuses a damaged meta page unless that is clearly the older one,
// since bbolt would quietly fall back to the state before the last decision.
func readLayout(file *os.File) (*layout, error) {
	var metas [metaPages]meta
	info, err := file.Stat()
	for i, page := 0, make([]byte, pageSize); i < metaPages && err == nil; i++ {
		if _, err = file.ReadAt(page, int64(i)*pageSize); err == nil {
			_, err = binary.Decode(page, native, &metas[i])
		}
	}
	if err != nil {
		return nil, ErrDamaged
	}
	newest, other := metas[0], metas[1]
	if other.soundAs(other.Txid) && (other.Txid > newest.Txid || !newest.soundAs(newest.Txid)) {
		newest, other = other, newest
	}
	older := other.soundAs(newest.Txid-1) || other.Txid == newest.Txid-1 && !other.soundAs(newest.Txid+1)
	if !newest.soundAs(newest.Txid) || !older || newest.Count > uint64(info.Size())/pageSize {
		return nil, ErrDamaged
	}
	return &layout{file: file, root: newest.Root, freelist: newest.Freelist, count: newest.Count, taken: make([]bool, newest.Count)}, nil
}

// page starts with its head. An inline bucket is one too.
type page []byte

func (p page) kind() uint16 { return native.Uint16(p[8:]) }
func (p page) count() int   { return int(native.Uint16(p[10:])) }
func (p page) span() uint64 { return 1 + uint64(native.Uint32(p[12:])) }

// take notes the one use that a page may have.
func (l *layout) take(id uint64) {
	insist(id >= metaPages && !l.taken[id])
	l.taken[id] = true
}

// insist leaves by the same way as an index out of range: the guard turns both into ErrDamaged.
func insist(sound bool) {
	if !sound {
		panic(ErrDamaged)
	}
}

// read takes a page with those that continue it. It returns the first, which lasts until the next read.
func (l *layout) read(id uint64) page {
	if l.buffer == nil {
		l.buffer = make([]byte, pageSize)
	}
	first := page(l.buffer)
	_, err := l.file.ReadAt(first, int64(id)*pageSize)
	insist(err == nil && native.Uint64(first) == id)
	for i := range first.span() {
		l.take(id + i)
	}
	return first
}

func (l *layout) whole(first page) page {
	if first.span() == 1 {
		return bytes.Clone(first)
	}
	all := make(page, first.span()*pageSize)
	_, err := l.file.ReadAt(all, int64(native.Uint64(first))*pageSize)
	insist(err == nil)
	return all
}

func (l *layout) takeFree() {
	list := l.whole(l.read(l.freelist))
	count, rest := uint64(list.count()), list[headSize:]
	if insist(list.kind() == freelistPage); count == 0xFFFF {
		count, rest = native.Uint64(rest), rest[8:]
	}
	for i := range count {
		l.free = append(l.free, native.Uint64(rest[8*i:]))
		l.take(l.free[i])
	}
}

// check makes sure that no page has two uses and, if it reads the leaves, that each has one and is well formed.
func (l *layout) check(leaves bool) (err error) {
	defer guard(&err, catchFaults())
	l.takeFree()
	root := l.whole(l.read(l.root))
	insist(root.kind() == leafPage)
	root.elements(len(root), true, func(element []byte, value int) {
		bucket := root[value:][:native.Uint32(element[12:])]
		if id := native.Uint64(bucket); id != 0 {
			l.tree(id, leaves)
			return
		}
		inline := bucket[bucketSize:]
		insist(inline.kind() == leafPage && inline.elements(len(inline), false, nil) == len(inline))
	})
	for _, taken := range l.taken[metaPages:] {
		insist(taken || !leaves)
	}
	return nil
}

// tree checks a bucket from a page down, and reports whether that page is a leaf.
func (l *layout) tree(id uint64, leaves bool) (leaf bool) {
	p := l.read(id)
	size := int(p.span()) * pageSize
	if leaf = p.kind() == leafPage; !leaf || headSize+p.count()*elementSize > pageSize {
		p = l.whole(p)
	}
	insist(p.count() > 0 && (leaf || p.kind() == branchPage))
	if leaf {
		p.elements(size, false, nil)
		return true
	}
	aboveLeaves := false // all leaves lie at one depth
	p.elements(size, false, func(element []byte, _ int) {
		if child := native.Uint64(element[8:]); aboveLeaves && !leaves {
			l.take(child)
		} else {
			aboveLeaves = l.tree(child, leaves)
		}
	})
	return false
}

// elements checks that a page's keys and values lie end to end within size, and returns where they end.
// It tells visit, if any, of each element and the place of its value.
func (p page) elements(size int, buckets bool, visit func(element []byte, value int)) (end int) {
	end = headSize + p.count()*elementSize
	for i := range p.count() {
		at := headSize + i*elementSize
		element := p[at : at+elementSize]
		field := func(n int) int { return int(native.Uint32(element[4*n:])) }
		offset, key, value := field(0), field(1), 0
		if p.kind() == leafPage {
			insist(field(0) == 1 && buckets || field(0) == 0 && !buckets)
			offset, key, value = field(1), field(2), field(3)
		}
		insist(at+offset == end && end+key+value <= size)
		if end += key + value; visit != nil {
			visit(element, end-value)
		}
	}
	return end
}
