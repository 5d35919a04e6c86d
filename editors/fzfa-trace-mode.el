;;; fzfa-trace-mode.el --- Edit and run fzfa-trace files  -*- lexical-binding: t -*-

;; Version: 1.0
;; Package-Requires: ((emacs "29.1"))
;; Keywords: languages

;;; Commentary:

;; A major mode for .trace files.  It highlights, indents, indexes and runs
;; them.  For diagnostics, completion, xref and the model's state:
;;
;;   (add-hook 'fzfa-trace-mode-hook #'eglot-ensure)

;;; Code:

(require 'compile)
(require 'project)

(defgroup fzfa-trace nil
  "Edit and run fzfa-trace files."
  :group 'languages)

(defcustom fzfa-trace-program "fzfa-trace"
  "The name or the path of the fzfa-trace command."
  :type 'string
  :risky t)

;;;; Syntax

(defconst fzfa-trace-mode--keywords
  '("trace" "model" "contract" "expect" "interleave" "sequence" "during" "fail"
    "define" "include")
  "The words that start a statement other than a step.")

(rx-define fzfa-trace-mode--word (seq (any "a-zA-Z") (* (any "a-zA-Z0-9_-"))))
(rx-define fzfa-trace-mode--text (* (or (not (any "\"\\\n")) (seq "\\" nonl))))

(defvar fzfa-trace-mode-syntax-table
  (let ((table (make-syntax-table)))
    (dolist (char (string-to-list "\"()$%&*+/<=>|"))
      (modify-syntax-entry char "." table))
    (modify-syntax-entry ?# "<" table)
    (modify-syntax-entry ?\n ">" table)
    table)
  "Syntax table for `fzfa-trace-mode'.
Strings are left to `fzfa-trace-mode--propertize'.")

(defun fzfa-trace-mode--propertize (start end)
  "Mark the strings between START and END.
One that is not closed ends with its line, and spoils no other."
  (goto-char start)
  (while (re-search-forward
          (rx (or (seq "#" (* nonl))
                  (seq (group "\"") fzfa-trace-mode--text
                       (? (group (any "\"\n"))))))
          end t)
    (dolist (quote (list (match-beginning 1) (match-beginning 2)))
      (when quote
        (put-text-property quote (1+ quote) 'syntax-table (string-to-syntax "|"))))))

(defun fzfa-trace-mode--block-p (bracket)
  "Return non-nil if the BRACKET at that position opens a block, not a value."
  (save-excursion
    (goto-char bracket)
    (and (eq (char-after) ?{)
         (skip-chars-backward "a-zA-Z0-9_ \t-")
         (memq (char-before) '(nil ?\n ?{))
         (looking-at-p (rx (* blank) (or "interleave" "sequence" "during" "define")
                           symbol-end)))))

(defun fzfa-trace-mode--match-head (limit)
  "Match the first word of the next statement before LIMIT, and the word after."
  (let (found)
    (while (and (not found)
                (re-search-forward
                 (rx (or bol "{") (* blank) (group fzfa-trace-mode--word)
                     (? (+ blank) (group fzfa-trace-mode--word)))
                 limit t))
      (let ((state (save-excursion (save-match-data (syntax-ppss (match-beginning 1))))))
        (setq found (and (not (nth 8 state))
                         (or (not (nth 1 state)) (fzfa-trace-mode--block-p (nth 1 state)))))))
    found))

(defvar fzfa-trace-mode-font-lock-keywords
  `((fzfa-trace-mode--match-head
     (1 (if (member (match-string 1) fzfa-trace-mode--keywords)
            'font-lock-keyword-face
          'font-lock-function-call-face))
     (2 (pcase (match-string 1)
          ("define" 'font-lock-function-name-face)
          ("expect" 'font-lock-property-use-face)
          ((or "model" "during" "fail") 'font-lock-type-face))
        nil t))
    (,(rx bol (* blank) "contract" symbol-end)
     (,(rx fzfa-trace-mode--word) nil nil (0 'font-lock-constant-face)))
    (,(rx blank (group "as") (+ blank) (group fzfa-trace-mode--word))
     (1 'font-lock-keyword-face) (2 'font-lock-variable-name-face))
    (,(rx symbol-start (group fzfa-trace-mode--word) ":") (1 'font-lock-property-name-face))
    (,(rx symbol-start (? "-") (+ digit) symbol-end) (0 'font-lock-number-face)))
  "What `fzfa-trace-mode' highlights.  It knows no verb.")

(defun fzfa-trace-mode-indent-line ()
  "Indent the current line as the command \"fzfa-trace fmt\" does."
  (let ((column
         (save-excursion
           (back-to-indentation)
           (let ((closes (memq (char-after) '(?\] ?})))
                 (bracket (nth 1 (syntax-ppss))))
             (if (not bracket)
                 0
               (goto-char bracket)
               (+ (current-indentation) (if closes 0 2)))))))
    (if (<= (current-column) (current-indentation))
        (indent-line-to column)
      (save-excursion (indent-line-to column)))))

;;;; Running

(defconst fzfa-trace-mode--errors
  ;; A line that names a trace has FILE:LINE with no column, and a name that may hold anything.
  (rx-let ((file (seq (not (any " \n")) (*? (or (not (any ":\n")) (seq ":" (not (any "0-9\n"))))))))
    `((,(rx bol (group file) ":" (group (+ digit)) ":" (group (+ digit)) ": "
            (? (group "warning:")))
       1 2 3 (4))
      (,(rx bol "  in the definition used at " (group file) ":" (group (+ digit)) eol)
       1 2 nil 0)))
  "The value of `compilation-error-regexp-alist' for a run.")

(define-compilation-mode fzfa-trace-run-mode "Trace run"
  "Major mode for the output of a run.  \\[next-error] visits each failure."
  (setq-local compilation-error-regexp-alist fzfa-trace-mode--errors
              compilation-error-screen-columns nil
              compilation-directory-matcher (list regexp-unmatchable)
              compilation-environment (cons "NO_COLOR=1" compilation-environment)))

(defun fzfa-trace-mode--root ()
  "Return the folder that has fzfa.el, else the project's root, else this one."
  (expand-file-name
   (or (locate-dominating-file default-directory "fzfa.el")
       (when-let* ((project (project-current))) (project-root project))
       default-directory)))

(defun fzfa-trace-mode--program ()
  "Return `fzfa-trace-program' with a leading ~ expanded."
  (if (string-prefix-p "~" fzfa-trace-program)
      (expand-file-name fzfa-trace-program)
    fzfa-trace-program))

(defun fzfa-trace-mode--run (suffix)
  "Save the buffer, then run its file's name with SUFFIX added."
  (unless buffer-file-name
    (user-error "Save this buffer to a file first"))
  (save-buffer)
  (save-some-buffers (not compilation-ask-about-save) compilation-save-buffers-predicate)
  (let* ((default-directory (fzfa-trace-mode--root))
         (file (file-relative-name buffer-file-name))
         ;; Otherwise the name could pass for a flag.
         (prefix (if (string-match-p "\\`[[:alnum:]]" file) "" "./")))
    (compilation-start
     (mapconcat #'shell-quote-argument
                (list (fzfa-trace-mode--program) "run" (concat prefix file suffix))
                " ")
     #'fzfa-trace-run-mode)))

(defun fzfa-trace-run-at-point ()
  "Save the buffer and replay the trace at point."
  (interactive nil fzfa-trace-mode)
  (fzfa-trace-mode--run (format ":%d" (line-number-at-pos nil t))))

(defun fzfa-trace-run-file ()
  "Save the buffer and replay all its traces."
  (interactive nil fzfa-trace-mode)
  (fzfa-trace-mode--run ""))

;;;; The mode

(defvar-keymap fzfa-trace-mode-map
  "C-c C-c" #'fzfa-trace-run-at-point
  "C-c C-b" #'fzfa-trace-run-file)

;;;###autoload
(define-derived-mode fzfa-trace-mode prog-mode "Trace"
  "Major mode for the .trace files of fzfa-trace."
  (setq-local comment-start "# "
              comment-start-skip "#+[ \t]*"
              comment-column 0
              font-lock-defaults '(fzfa-trace-mode-font-lock-keywords)
              syntax-propertize-function #'fzfa-trace-mode--propertize
              indent-line-function #'fzfa-trace-mode-indent-line
              indent-tabs-mode nil
              electric-indent-chars (append '(?\] ?}) electric-indent-chars)
              imenu-generic-skip-comments-and-strings nil
              imenu-generic-expression
              `(("Definitions" ,(rx bol (* blank) "define" (+ blank) (group fzfa-trace-mode--word)) 1)
                ("Traces" ,(rx bol (* blank) "trace" (* blank) "\"" (group fzfa-trace-mode--text) "\"") 1))))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.trace\\'" . fzfa-trace-mode))

(defun fzfa-trace-mode--server (&optional _interactive _project)
  "Return the command that starts the language server."
  (list (fzfa-trace-mode--program) "lsp"))

(defvar eglot-server-programs)

(with-eval-after-load 'eglot
  (add-to-list 'eglot-server-programs '(fzfa-trace-mode . fzfa-trace-mode--server)))

(provide 'fzfa-trace-mode)
;;; fzfa-trace-mode.el ends here
