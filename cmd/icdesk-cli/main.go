// Command icdesk-cli does from a script what the ICDesk window does by hand.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitFailed = 1
	exitUsage  = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop) // a second Ctrl+C ends the program at once
	command, err := rootCommand().ExecuteContextC(ctx)
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "icdesk-cli:", err)
	if errors.As(err, new(failure)) {
		os.Exit(exitFailed)
	}
	fmt.Fprintf(os.Stderr, "See '%s --help'.\n", command.CommandPath())
	os.Exit(exitUsage)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "icdesk-cli",
		Short:         "Rank ICD-10 codes for clinical reports, offline",
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(*cobra.Command, []string) error { return errors.New("name a command") },
	}
	root.PersistentFlags().String("coder", "", "who acts (default: the system user)")
	root.AddCommand(
		initCommand(), importCommand(), suggestCommand(), acceptCommand(), rejectCommand(),
		finaliseCommand(), reopenCommand(), undoCommand(), searchCommand(), exportCommand(),
		holdCommand(), releaseCommand(), orderCommand(), replaceCommand(), correctCommand(), careSettingCommand(), underlyingCommand(),
		historyCommand(), listCommand(), codebookCommand(), checkCommand(),
		confirmCommand(), batchCommand(), mortalityCommand(), tumourCommand(),
		overviewCommand(), sweepCommand(), listsCommand(), evaluateCommand(), secondLookCommand(), settingsCommand(),
	)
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
	fmt.Fprintf(cmd.ErrOrStderr(), format+"\n", args...)
}
