package gui

import "icdesk/internal/version"

func (s *shell) showAbout() {
	s.newModal("ICDesk "+version.Number, "Close").show(column(0,
		paragraph("ICDesk assists a clinical coder. It is not a diagnostic device."),
		paragraph("© The ICDesk authors, under the MIT licence. The work of others that it contains is listed in THIRD-PARTY-NOTICES.txt, which comes with every package."),
	), nil)
}
