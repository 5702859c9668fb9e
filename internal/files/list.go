package files

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
)

// maxListed bounds the time spent in a folder, since the pod's grace period is running.
const maxListed = 100_000

type listedFile struct {
	name string
	size int64
}

// listing finds the MaxFiles smallest files of a folder, and notes the others in the summary.
type listing struct {
	root    *os.Root
	summary *Summary
	files   []listedFile
	seen    int
}

func smallestFiles(root *os.Root, summary *Summary) []listedFile {
	l := listing{root: root, summary: summary}
	if err := l.addFolder("."); err != nil {
		summary.Denied = true
		return nil
	}
	l.dropLargest()
	return l.files
}

// addFolder reads in batches, where fs.WalkDir would hold all of a folder's names.
func (l *listing) addFolder(name string) error {
	folder, err := l.root.Open(name)
	if err != nil {
		return err
	}
	defer folder.Close()
	for !l.summary.Unlisted {
		entries, err := folder.Readdirnames(64)
		for _, entry := range entries {
			l.add(path.Join(name, entry))
		}
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (l *listing) add(name string) {
	l.seen++
	if l.seen > maxListed {
		l.summary.Unlisted = true
		return
	}
	if !isPlainName(name) {
		l.summary.BadNames.add(name)
		return
	}
	info, err := l.root.Lstat(name)
	switch {
	case err != nil:
		l.summary.Unreadable.add(name)
	case info.IsDir():
		// A fresh disk has a lost+found that only root can read.
		if err := l.addFolder(name); err != nil && (name != "lost+found" || !errors.Is(err, fs.ErrPermission)) {
			l.summary.Unreadable.add(name)
		}
	case !info.Mode().IsRegular():
		l.summary.Links.add(name)
	default:
		l.files = append(l.files, listedFile{name, info.Size()})
		if len(l.files) == 2*MaxFiles {
			l.dropLargest()
		}
	}
}

func (l *listing) dropLargest() {
	slices.SortFunc(l.files, func(a, b listedFile) int {
		return cmp.Or(cmp.Compare(a.size, b.size), cmp.Compare(a.name, b.name))
	})
	kept := min(len(l.files), MaxFiles)
	for _, file := range l.files[kept:] {
		l.summary.TooLarge.add(file.name)
	}
	l.files = l.files[:kept]
}
