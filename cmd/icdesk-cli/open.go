package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"icdesk/internal/workspace"
)

// workspaceWork is a command's work on an open workspace.
type workspaceWork func(cmd *cobra.Command, w *workspace.Workspace, args []string) error

// inWorkspace gives a command its -w flag, and runs work with that workspace open.
func inWorkspace(cmd *cobra.Command, work workspaceWork) *cobra.Command {
	inOptionalWorkspace(cmd, work)
	_ = cmd.MarkFlagRequired("workspace")
	return cmd
}

// inOptionalWorkspace is inWorkspace for a command that can make do with the built-in code book.
func inOptionalWorkspace(cmd *cobra.Command, work workspaceWork) *cobra.Command {
	dir := cmd.Flags().StringP("workspace", "w", "", "the workspace's folder")
	_ = cmd.MarkFlagDirname("workspace")
	cmd.RunE = run(func(cmd *cobra.Command, args []string) error {
		if !cmd.Flags().Changed("workspace") {
			return work(cmd, workspace.WithoutHistory(), args)
		}
		w, err := openWorkspace(cmd, *dir)
		if err == nil {
			err = work(cmd, w, args)
			backUpIfDue(cmd, w)
			err = errors.Join(err, w.Close())
		}
		return withWayBack(err, *dir)
	})
	return cmd
}

// openWorkspace takes the passphrase from the environment, else the system keyring, else a prompt.
func openWorkspace(cmd *cobra.Command, dir string) (*workspace.Workspace, error) {
	if os.Getenv(passphraseVariable) != "" {
		return workspace.Open(dir, coder(cmd), passphrase)
	}
	return workspace.OpenRemembered(dir, coder(cmd), passphrase)
}

func coder(cmd *cobra.Command) string { return cmd.Flag("coder").Value.String() }
