package publish

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// maxLinks is the length of a chain of links that is taken for a loop.
const maxLinks = 40

// FollowLinks returns the file that a path stands for, also where a link's target doesn't exist yet.
func FollowLinks(path string) string {
	for range maxLinks {
		// The folder is resolved first, since ".." in a link's target is relative to where the link really is.
		dir, name := filepath.Split(path)
		if resolved, err := filepath.EvalSymlinks(dir + "."); err == nil {
			dir = resolved
		}
		path = filepath.Join(dir, name)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if path = target; !filepath.IsAbs(target) {
			path = dir + string(filepath.Separator) + target
		}
	}
	return path
}

// accessList is the attribute in which Linux keeps what setfacl grants.
const accessList = "system.posix_acl_access"

// KeepAccess gives a draft the owner, group and permissions of the file that it will replace, if there is one.
// Only root can give a file away, and others only to their own groups. Where the group can't be kept, the draft's own
// gets no more than everyone has.
func KeepAccess(draft, replaced string) error {
	old, err := os.Stat(replaced)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	mode, ids := old.Mode()&(fs.ModePerm|fs.ModeSetgid), old.Sys().(*syscall.Stat_t)
	list := make([]byte, 64<<10)
	if size, err := unix.Getxattr(replaced, accessList, list); err == nil {
		if err := unix.Setxattr(draft, accessList, list[:size], 0); err != nil {
			return &fs.PathError{Op: "keeping the access list of", Path: replaced, Err: err}
		}
	}
	if os.Chown(draft, int(ids.Uid), int(ids.Gid)) != nil && os.Chown(draft, -1, int(ids.Gid)) != nil {
		mode &^= (^mode & 0o007) << 3
	}
	return os.Chmod(draft, mode)
}
