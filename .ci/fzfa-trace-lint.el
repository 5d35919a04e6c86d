;;; fzfa-trace-lint.el --- Compile and checkdoc one file  -*- lexical-binding: t -*-

;;; Commentary:

;; The Emacs half of .ci/lint-elisp.

;;; Code:

(require 'bytecomp)
(require 'checkdoc)

(defun fzfa-trace-lint--compiles-p (file output)
  "Return non-nil if FILE compiles into OUTPUT without a warning."
  (let ((byte-compile-error-on-warn t)
        (byte-compile-dest-file-function (lambda (_) output)))
    (byte-compile-file file)))

(defun fzfa-trace-lint--documented-p (file)
  "Return non-nil if checkdoc is content with FILE, and print its notes if not."
  (let* ((content t)
         ;; This check takes any verb in a first line for the one that opens it.
         (checkdoc-verb-check-experimental-flag nil)
         (checkdoc-create-error-function
          (lambda (text start &rest _)
            (message "%s:%d: %s" file (line-number-at-pos start) text)
            (setq content nil))))
    (checkdoc-file file)
    content))

(defun fzfa-trace-lint-batch ()
  "Lint the file named on the command line, before the compiler's output file."
  (pcase-let* ((`(,file ,output) command-line-args-left)
               (load-prefer-newer t)
               (compiles (fzfa-trace-lint--compiles-p file output))
               (documented (fzfa-trace-lint--documented-p file)))
    (kill-emacs (if (and compiles documented) 0 1))))

(provide 'fzfa-trace-lint)
;;; fzfa-trace-lint.el ends here
