package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

func showRecoveryKey(cmd *cobra.Command, key string) {
	tell(cmd, "Recovery key: %s", key)
	tell(cmd, "It is shown only this once. Keep it away from this computer: without it or the passphrase, nobody can open the workspace.")
}

func recoveryKey() (string, error) { return secret(recoveryKeyVariable, "Recovery key") }

// passphraseAfterRecovery is a new one, so a script may give it as the one that it will go on to use.
func passphraseAfterRecovery() (string, error) {
	if os.Getenv(newPassphraseVariable) == "" && os.Getenv(passphraseVariable) != "" {
		return passphrase()
	}
	return newPassphrase(newPassphraseVariable)
}

func recoverCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "recover -w DIR",
		Short:   "Set a new passphrase with the recovery key",
		Long:    "Set a new passphrase with the recovery key.\nA script gives them in " + recoveryKeyVariable + " and " + newPassphraseVariable + ".",
		Example: "  icdesk-cli recover -w radiology",
		Args:    cobra.NoArgs,
	}
	dir := cmd.Flags().StringP("workspace", "w", "", "the workspace's folder")
	_, _ = cmd.MarkFlagRequired("workspace"), cmd.MarkFlagDirname("workspace")
	cmd.RunE = run(func(cmd *cobra.Command, _ []string) error {
		key, err := recoveryKey()
		if err != nil {
			return err
		}
		fresh, err := passphraseAfterRecovery()
		if err != nil {
			return err
		}
		w, err := workspace.Recover(*dir, coder(cmd), key, fresh)
		if err != nil {
			return withWayBack(err, *dir)
		}
		tell(cmd, "The new passphrase is set. The recovery key stays valid.")
		backUpIfDue(cmd, w)
		return w.Close()
	})
	return cmd
}

func keysCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "keys",
		Short: "Change or remember the passphrase, or replace the recovery key",
		RunE:  func(*cobra.Command, []string) error { return errors.New("name a command") },
	}
	add := func(name, short string, work func(*cobra.Command, *workspace.Workspace) error) {
		cmd.AddCommand(inWorkspace(&cobra.Command{Use: name + " -w DIR", Short: short, Example: "  icdesk-cli keys " + name + " -w radiology", Args: cobra.NoArgs},
			func(cmd *cobra.Command, w *workspace.Workspace, _ []string) error {
				if !w.Encrypted() {
					return workspace.ErrNotEncrypted
				}
				return work(cmd, w)
			}))
	}
	add("passphrase", "Change the passphrase; a script gives it in "+newPassphraseVariable, changePassphrase)
	add("recovery", "Replace the recovery key, and show the new one", renewRecoveryKey)
	add("remember", "Keep the passphrase in this user's system keyring", remember)
	add("forget", "Take the passphrase out of the system keyring", func(_ *cobra.Command, w *workspace.Workspace) error { return w.StopRemembering() })
	return cmd
}

func changePassphrase(cmd *cobra.Command, w *workspace.Workspace) error {
	fresh, err := newPassphrase(newPassphraseVariable)
	if err == nil {
		err = w.ChangePassphrase(fresh)
	}
	if err == nil {
		tell(cmd, "The passphrase is changed. Backups that you made yourself keep the old one.")
	}
	return err
}

func renewRecoveryKey(cmd *cobra.Command, w *workspace.Workspace) error {
	key, err := w.RenewRecoveryKey()
	if err == nil {
		showRecoveryKey(cmd, key)
	}
	return err
}

func remember(cmd *cobra.Command, w *workspace.Workspace) error {
	typed, err := secret(passphraseVariable, "Passphrase to remember")
	if err == nil {
		err = w.Remember(typed)
	}
	if err == nil {
		tell(cmd, "Whoever is logged in as you can now open %s.", w.Dir())
	}
	return err
}
