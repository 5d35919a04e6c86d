;;; fzfa-trace-mode-tests.el --- Tests of the major mode  -*- lexical-binding: t -*-

;;; Commentary:

;; editors_test.go runs these, with a fresh fzfa-trace on PATH.

;;; Code:

(require 'eglot)
(require 'ert)
(require 'fzfa-trace-mode)
(require 'imenu)

(defconst fzfa-trace-mode-tests--acceptance
  (expand-file-name "../cmd/fzfa-trace/testdata/acceptance" (file-name-directory (macroexp-file-name)))
  "The folder of the acceptance files.")

(defmacro fzfa-trace-mode-tests--visiting (files &rest body)
  "Write FILES, a list of (NAME TEXT), to a new folder; run BODY in the first."
  (declare (indent 1))
  `(let* ((root (file-name-as-directory (file-truename (make-temp-file "trace " t))))
          (files ,files)
          (make-backup-files nil))
     (pcase-dolist (`(,name ,text) files)
       (let ((coding-system-for-write 'utf-8-unix))
         (make-directory (file-name-directory (concat root name)) t)
         (write-region text nil (concat root name) nil 'silent)))
     (unwind-protect
         (progn (switch-to-buffer (find-file-noselect (concat root (caar files))))
                ,@body)
       (eglot-shutdown-all)
       (dolist (buffer (seq-filter #'buffer-file-name (buffer-list)))
         (with-current-buffer buffer (set-buffer-modified-p nil) (kill-buffer)))
       (delete-directory root t))))

(defun fzfa-trace-mode-tests--await (condition)
  "Return the value of the function CONDITION once that is non-nil."
  (let ((deadline (+ (float-time) 30)))
    (while (and (not (funcall condition)) (< (float-time) deadline))
      (accept-process-output nil 0.01))
    (should (funcall condition))))

(defun fzfa-trace-mode-tests--go (text)
  "Move to the start of the first TEXT in the buffer, and return that position."
  (goto-char (point-min))
  (let ((case-fold-search nil))
    (search-forward text))
  (goto-char (match-beginning 0)))

(defun fzfa-trace-mode-tests--text (&rest lines)
  "Join LINES."
  (concat (string-join lines "\n") "\n"))

(ert-deftest fzfa-trace-mode-knows-the-grammar-s-keywords ()
  (should (equal fzfa-trace-mode--keywords (split-string (getenv "FZFA_TRACE_KEYWORDS")))))

(ert-deftest fzfa-trace-mode-highlights ()
  (with-temp-buffer
    (insert (fzfa-trace-mode-tests--text
             "trace \"a # b\" # say \"why" "contract X-1, X-2" "novel \"open" "second 12 as old"
             "during refresh { inner }" "expect events [" "  true," "  {kind: log}," "]"))
    (fzfa-trace-mode)
    (font-lock-ensure)
    (pcase-dolist (`(,text ,face)
                   '(("trace" font-lock-keyword-face) ("# b" font-lock-string-face)
                     ("why" font-lock-comment-face) ("X-2" font-lock-constant-face)
                     ("novel" font-lock-function-call-face) ("second" font-lock-function-call-face)
                     ("old" font-lock-variable-name-face) ("refresh" font-lock-type-face)
                     ("inner" font-lock-function-call-face) ("events" font-lock-property-use-face)
                     ("true" nil) ("kind" font-lock-property-name-face) ("log" nil)))
      (should (equal (list text (get-text-property (fzfa-trace-mode-tests--go text) 'face))
                     (list text face))))))

(defun fzfa-trace-mode-tests--should-reindent (file)
  "Check that the mode keeps the indentation of FILE, and restores it."
  (with-temp-buffer
    (insert-file-contents file)
    (fzfa-trace-mode)
    (let ((formatted (buffer-string))
          (inhibit-message t))
      (indent-region (point-min) (point-max))
      (should (equal (buffer-string) formatted))
      (replace-regexp-in-region "^ *\\(.\\)" "\t \\1" (point-min) (point-max))
      (indent-region (point-min) (point-max))
      (should (equal (buffer-string) formatted)))))

(ert-deftest fzfa-trace-mode-leaves-the-acceptance-files-unchanged ()
  (should (mapc #'fzfa-trace-mode-tests--should-reindent
                (directory-files-recursively fzfa-trace-mode-tests--acceptance "\\.trace\\'"))))

(ert-deftest fzfa-trace-mode-indents-as-fmt-does ()
  (fzfa-trace-mode-tests--visiting
      `(("a.trace" ,(fzfa-trace-mode-tests--text
                     "define d { interleave { # {" "expect e [{" "# ]" "a: \"[\\\"\\\\\"{" "b: 1}," "}, ["
                     "1]]" "sequence {" "stop }" "# last" "}" "}")))
    (should (zerop (call-process fzfa-trace-program nil nil nil "fmt" buffer-file-name)))
    (fzfa-trace-mode-tests--should-reindent buffer-file-name)))

(ert-deftest fzfa-trace-mode-comments-and-indexes ()
  (fzfa-trace-mode-tests--visiting
      '(("a.trace" "define ask q {\n  fetch q\n}\ntrace \"say \\\"hi\\\"\"\ntrace \"old\"\n"))
    (fzfa-trace-mode-tests--go "trace \"old")
    (comment-line 1)
    (should (string-suffix-p "\n# trace \"old\"\n" (buffer-string)))
    (let ((index (imenu--make-index-alist)))
      (should (equal (mapcar #'car (cdr (assoc "Traces" index))) '("say \\\"hi\\\"")))
      (should (equal (mapcar #'car (cdr (assoc "Definitions" index))) '("ask"))))))

;;;; Running

(defun fzfa-trace-mode-tests--stops (command)
  "Run COMMAND, and return the rest of the line at each stop of `next-error'."
  (let* (finished stops
         (compilation-finish-functions (list (lambda (&rest _) (setq finished t)))))
    (funcall command)
    (fzfa-trace-mode-tests--await (lambda () finished))
    (while (ignore-error user-error (next-error) t)
      (with-current-buffer (window-buffer)
        (push (buffer-substring-no-properties (point) (line-end-position)) stops)))
    (nreverse stops)))

(defconst fzfa-trace-mode-tests--failing
  (fzfa-trace-mode-tests--text
   "trace \"a.trace:2:1: Entering directory '/'\"" "model producer" "fetch \"a\"" "expect total 1"
   "trace \"second\"" "model producer" "fetch \"a\"" "wrong"
   "define wrong {" "\texpect asked \"a.trace:1:1: \"" "}"
   "trace \"known on fzfa\"" "model message" "minibuffer owned" "print \"x\" from worker")
  "Two traces that fail, and one with a known gap.")

(ert-deftest fzfa-trace-mode-runs-the-file ()
  (fzfa-trace-mode-tests--visiting `(("-it's $HOME; a.trace" ,fzfa-trace-mode-tests--failing))
    (should (equal (fzfa-trace-mode-tests--stops #'fzfa-trace-run-file)
                   '("expect total 1" "expect asked \"a.trace:1:1: \"")))))

(ert-deftest fzfa-trace-mode-saves-and-runs-the-trace-at-point ()
  (fzfa-trace-mode-tests--visiting `(("a.trace" ,fzfa-trace-mode-tests--failing))
    (narrow-to-region (fzfa-trace-mode-tests--go "trace \"second") (point-max))
    (fzfa-trace-mode-tests--go "wrong")
    (save-excursion (insert "expect total 7\n"))
    (should (equal (fzfa-trace-mode-tests--stops #'fzfa-trace-run-at-point) '("expect total 7")))))

(ert-deftest fzfa-trace-mode-follows-check-errors-from-fzfa-s-folder ()
  (fzfa-trace-mode-tests--visiting
      '(("fzfa/traces/a.trace" "trace \"a\"\nmodel producer\nfetsh\n\tfetch \"你好\" [] extra\n")
        ("fzfa/fzfa.el" ""))
    (should (equal (fzfa-trace-mode-tests--stops #'fzfa-trace-run-file) '("fetsh" "extra")))
    (should (equal (buffer-local-value 'default-directory next-error-last-buffer) (concat root "fzfa/")))))

(ert-deftest fzfa-trace-mode-passes-over-lines-that-name-a-trace ()
  (with-temp-buffer
    (insert (fzfa-trace-mode-tests--text
             "KNOWN    a.trace:3 \"b.trace:1:1: x\"" "RESOLVED a.trace:9 \"c\"" "FAIL     a.trace:3 \"d\""
             "    | e.el:1:1: said the subject" "  repeat with: fzfa-trace run a.trace:3" "a.trace:5:1: here"))
    (fzfa-trace-run-mode)
    (goto-char (point-min))
    (compilation--ensure-parse (point-max))
    (should (equal (text-property-not-all (point-min) (point-max) 'compilation-message nil)
                   (fzfa-trace-mode-tests--go "a.trace:5:1")))))

;;;; Eglot

(defun fzfa-trace-mode-tests--connect ()
  "Start Eglot in this buffer."
  (let ((eglot-sync-connect 30))
    (apply #'eglot (eglot--guess-contact)))
  (should (eglot-managed-p)))

(defun fzfa-trace-mode-tests--flymake (count)
  "Return what Flymake marks and says, once it has COUNT diagnostics."
  (eglot--signal-textDocument/didChange)
  (flymake-start)
  (fzfa-trace-mode-tests--await (lambda () (= (length (flymake-diagnostics)) count)))
  (mapcar (lambda (d)
            (list (buffer-substring-no-properties (flymake-diagnostic-beg d) (flymake-diagnostic-end d))
                  (flymake-diagnostic-type d) (flymake-diagnostic-text d)))
          (seq-sort-by #'flymake-diagnostic-beg #'< (flymake-diagnostics))))

(ert-deftest fzfa-trace-mode-diagnostics-reach-flymake ()
  (fzfa-trace-mode-tests--visiting
      '(("a.trace" "\ufefftrace \"a\"\r\nmodel producer\r\nfetch \"😀\" [\"😀\"] extra\r\nexpect total 5\r\nexpect query\r\n"))
    (fzfa-trace-mode-tests--connect)
    (should (equal (caar (fzfa-trace-mode-tests--flymake 1)) "extra"))
    (delete-region (fzfa-trace-mode-tests--go " extra") (line-end-position))
    (pcase-let ((`(,wrong ,bare) (fzfa-trace-mode-tests--flymake 2)))
      (should (equal (butlast wrong) '("5" eglot-warning)))
      (should (string-search "total 1" (nth 2 wrong)))
      (should (equal (butlast bare) '("expect query" eglot-note)))
      (should (string-search "query \"😀\"" (nth 2 bare))))))

(ert-deftest fzfa-trace-mode-serves-requests-through-eglot ()
  (fzfa-trace-mode-tests--visiting
      '(("a.trace" "include \"lib.trace\"\ntrace \"a\"\nmodel producer\nask\nfetch   \"😀\" as second\n")
        ("lib.trace" "\ufeffdefine ask {\r\n  fetch \"a\"\r\n}\r\n"))
    (fzfa-trace-mode-tests--connect)
    (goto-char (point-max))
    (dolist (typed '("deli" " sec"))
      (insert typed)
      (completion-at-point))
    (insert " [\"x\" \"y\"]")
    (eglot-format-buffer)
    (should (string-suffix-p "fetch \"😀\" as second\ndeliver second [\"x\", \"y\"]\n" (buffer-string)))
    (let (hover)
      (fzfa-trace-mode-tests--go "[\"x")
      (eglot--signal-textDocument/didChange)
      (eglot-hover-eldoc-function (lambda (text &rest _) (setq hover text)))
      (should (string-match-p "^\\* total +2$" (fzfa-trace-mode-tests--await (lambda () hover)))))
    (pcase-dolist (`(,from ,file ,there) '(("second [" "a.trace" "second\n") ("ask" "lib.trace" "ask {")))
      (fzfa-trace-mode-tests--go from)
      (xref-find-definitions (xref-backend-identifier-at-point 'eglot))
      (should (equal buffer-file-name (concat root file)))
      (should (looking-at-p there)))
    (should (assoc "Definitions" (imenu--make-index-alist)))))

(provide 'fzfa-trace-mode-tests)
;;; fzfa-trace-mode-tests.el ends here
