package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

// filesFolder is the value of --files-to, which is empty if no files are wanted.
type filesFolder string

func (f *filesFolder) addFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(f), "files-to", "", "Save the files that the runner leaves in spec.files.path to this folder")
	utilruntime.Must(cmd.MarkFlagDirname("files-to"))
}

// prepare comes before the run, whose files would otherwise be lost to a typo.
func (f *filesFolder) prepare() error {
	if *f == "" {
		return nil
	}
	if err := os.MkdirAll(string(*f), 0o777); err != nil {
		return fmt.Errorf("--files-to: %w", err)
	}
	return nil
}
