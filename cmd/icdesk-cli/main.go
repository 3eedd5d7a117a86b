// Command icdesk-cli does from a script what the ICDesk window does by hand.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"icdesk/internal/heap"
	"icdesk/internal/version"
)

// Exit statuses.
const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	heap.Pace()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl+C ends the program at once
	command, err := rootCommand().ExecuteContextC(ctx)
	if err == nil {
		return
	}
	if failed, is := errors.AsType[failure](err); is && errors.Is(failed.error, context.Canceled) {
		err = failure{errors.New("stopped before it was done")}
	}
	fmt.Fprintln(os.Stderr, "icdesk-cli:", strings.Join(convert(strings.Split(err.Error(), "\n"), printable), "\n"))
	if errors.As(err, new(failure)) {
		os.Exit(exitFailed)
	}
	fmt.Fprintf(os.Stderr, "See '%s --help'.\n", command.CommandPath())
	os.Exit(exitUsage)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "icdesk-cli",
		Short: "Rank ICD-10 codes for clinical reports, offline",
		Example: `  icdesk-cli suggest --text "Acute appendicitis. No abscess."
  icdesk-cli init radiology
  icdesk-cli import -w radiology coded.csv
  icdesk-cli suggest -w radiology new.csv`,
		Version:       version.Number,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(*cobra.Command, []string) error { return errors.New("name a command") },
	}
	root.PersistentFlags().String("coder", "", "who acts (default: the system user)")
	root.SetVersionTemplate("icdesk-cli {{.Version}}\n")
	cobra.EnableCommandSorting = false
	addGroup(root, "Reports in and out",
		initCommand(), importCommand(), suggestCommand(), exportCommand(), undoImportCommand(), conflictsCommand(), resolveCommand())
	addGroup(root, "Coding a report",
		acceptCommand(), rejectCommand(), replaceCommand(), orderCommand(), careSettingCommand(), undoCommand(),
		holdCommand(), releaseCommand(), finaliseCommand(), reopenCommand(), correctCommand())
	addGroup(root, "Finding and counting", listCommand(), searchCommand(), historyCommand(), overviewCommand(), secondLookCommand())
	addGroup(root, "Death certificates and tumours", batchCommand(), confirmCommand(), underlyingCommand(), mortalityCommand(), tumourCommand())
	addGroup(root, "Code books and settings", codebookCommand(), checkCommand(), listsCommand(), settingsCommand())
	addGroup(root, "Measuring", evaluateCommand(), sweepCommand())
	addGroup(root, "Keeping a workspace safe",
		backupCommand(), backupsCommand(), restoreCommand(), verifyCommand(), recoverCommand(), keysCommand(), auditCommand(), eraseCommand())
	return root
}

// failure is an error in the work. Any other error is one of usage.
type failure struct{ error }

// run adapts a command's work to cobra, once the arguments have been found sound.
func run(work func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := work(cmd, args); err != nil {
			return failure{err}
		}
		return nil
	}
}

// tell writes a message for a person. Standard output is kept for results.
func tell(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), printable(fmt.Sprintf(format, args...)))
}
