package main

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

// backUpIfDue only warns, since the command's own work is done.
func backUpIfDue(cmd *cobra.Command, w *workspace.Workspace) {
	spin := startSpinner("Backing up")
	err := w.BackUpIfDue(cmd.Context())
	if spin.finish(); err != nil && cmd.Context().Err() == nil {
		tell(cmd, "Warning: %v.", err)
	}
}

// withWayBack adds to the news of a damaged store how to restore it.
func withWayBack(err error, dir string) error {
	if !errors.Is(err, workspace.ErrDamaged) {
		return err
	}
	if backups := workspace.AutomaticBackups(dir); len(backups) > 0 {
		return fmt.Errorf("%w\nKeep this folder. To restore the automatic backup of %s:\n  icdesk-cli restore %q NEW_DIR",
			err, backups[0].Time.Local().Format(time.DateTime), backups[0].Path)
	}
	return fmt.Errorf("%w\nKeep this folder. To restore a backup:\n  icdesk-cli restore FILE NEW_DIR", err)
}

func backupCommand() *cobra.Command {
	return inWorkspace(&cobra.Command{
		Use:     "backup -w DIR FILE",
		Short:   "Write the whole workspace to one file, encrypted as it is",
		Example: "  icdesk-cli backup -w radiology /media/usb/radiology" + workspace.BackupEnding,
		Args:    cobra.ExactArgs(1),
	}, func(cmd *cobra.Command, w *workspace.Workspace, args []string) error {
		progress, finish := progressBar("Backing up")
		err := w.Backup(cmd.Context(), args[0], progress)
		if finish(); err == nil {
			tell(cmd, "Wrote %s.", args[0])
		}
		return err
	})
}

func backupsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "backups -w DIR",
		Short:   "List the automatic backups, or choose their folder",
		Example: "  icdesk-cli backups -w radiology --folder /media/usb",
		Args:    cobra.NoArgs,
	}
	folder := cmd.Flags().String("folder", "", `send them to this folder from now on; "" for the workspace's own`)
	return inWorkspace(cmd, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
		if cmd.Flags().Changed("folder") {
			if err := w.SetBackupFolder(cmd.Context(), *folder); err != nil {
				return err
			}
		}
		for _, b := range workspace.AutomaticBackups(w.Dir()) {
			fmt.Fprintf(cmd.OutOrStdout(), "%s\t%s\n", b.Time.Local().Format(time.DateTime), b.Path)
		}
		tell(cmd, "Automatic backups go to %s.", w.BackupFolder())
		return nil
	})
}

func restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "restore FILE DIR",
		Short:   "Make a workspace from a backup, in a new or empty folder",
		Example: "  icdesk-cli restore radiology" + workspace.BackupEnding + " radiology",
		Args:    cobra.ExactArgs(2),
	}
	byKey := cmd.Flags().Bool("recover", false, "use the recovery key, and set a new passphrase, as 'recover' does")
	cmd.RunE = run(func(cmd *cobra.Command, args []string) (err error) {
		r := workspace.Restoration{File: args[0], Dir: args[1], Coder: coder(cmd), Passphrase: passphrase}
		if *byKey {
			r.Passphrase = passphraseAfterRecovery
			if r.RecoveryKey, err = recoveryKey(); err != nil || r.RecoveryKey == "" {
				return cmp.Or(err, workspace.ErrWrongRecoveryKey)
			}
		}
		progress, finish := progressBar("Restoring")
		err = workspace.Restore(cmd.Context(), r, progress)
		if finish(); err == nil {
			tell(cmd, "Restored %s. Its automatic backups go to its own folder until you choose another with 'backups --folder'.", r.Dir)
		}
		return err
	})
	return cmd
}

func verifyCommand() *cobra.Command {
	return inWorkspace(&cobra.Command{
		Use:     "verify -w DIR",
		Short:   "Check the whole store, its audit trail and the automatic backups",
		Example: "  icdesk-cli verify -w radiology",
		Args:    cobra.NoArgs,
	}, func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
		progress, finish := progressBar("Verifying")
		found, err := w.Verify(cmd.Context(), progress)
		finish()
		for _, remark := range found.Remarks {
			tell(cmd, "Note: %s.", remark)
		}
		if err == nil {
			fmt.Fprintln(cmd.OutOrStdout(), found)
		}
		return err
	})
}
