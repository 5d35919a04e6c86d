;;; fzfa-ugrep.el --- Pick a line from the files here -*- lexical-binding: t; -*-

;;; Commentary:

;; The stand-in's one command, for FZFA-C12 and FZFA-C13.

;;; Code:

(require 'fzfa)

(defconst fzfa-ugrep--excluded
  '("*.info" "*.info-[0-9]" "*.info-[0-9][0-9]" "*.info-[0-9][0-9][0-9]" "**/emms/cache")
  "Globs of the files that look like text but are not for reading.")

(defun fzfa-ugrep--command ()
  "Return a shell line that prints each line of each text file as FILE:LINE:TEXT."
  ;; Without the last dot, ugrep would also read a piped standard input.
  (format "ugrep -r -I -H -n --hidden --color=never --exclude-dir='**/emms/cache' %s %s -e '' ."
          (mapconcat (lambda (glob) (format "--exclude='%s'" glob)) fzfa-ugrep--excluded " ")
          (fzfa--max-columns-flag 'ugrep)))

;;;###autoload
(defun fzfa-ugrep ()
  "Pick a line from the text files under this folder.  Return FILE:LINE:TEXT."
  (interactive)
  (fzfa-completing-read :command (fzfa-ugrep--command)))

(provide 'fzfa-ugrep)
;;; fzfa-ugrep.el ends here
