;;; fzfa-trace-chooser-matcher.el --- An fzf-native that answers at once -*- lexical-binding: t; -*-

;;; Commentary:

;; A candidate matches if it contains the query, and the sooner the better.
;; Letter case counts as `fzf-native-case-mode' says, for ASCII letters.  A
;; command's request is complete before its submit returns, as a cache hit is.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-backend)
(require 'fzfa-trace-chooser-sources)
(require 'fzfa-trace-chooser-user)

(declare-function fzf-native-async-status "ext:fzf-native-module")
(defvar fzf-native-case-mode)
(defvar fzf-native-loaded)

(fzfa-trace-defstate fzfa-trace--started nil
  "For each handle, newest first, that handle, its source and its description.")

(fzfa-trace-defstate fzfa-trace--case-modes nil
  "An alist of each handle and the case mode of its newest request.")

(defun fzfa-trace--fold (text)
  "Return TEXT with its ASCII letters in lower case."
  (let ((lower (downcase text)))
    (if (or (equal lower text) (= (length text) (string-bytes text)))
        lower
      (concat (mapcar (lambda (character) (if (<= ?A character ?Z) (+ character (- ?a ?A)) character)) text)))))

(defun fzfa-trace--ranked (candidates query)
  "Return (SCORE . CANDIDATE) for the CANDIDATES that match QUERY, best first."
  (let* ((folded (fzfa-trace--fold query))
         (fold (and (length> query 0) (pcase fzf-native-case-mode ('respect nil) ('ignore t) (_ (equal folded query)))))
         matches)
    (dolist (text candidates)
      (when-let* ((at (if fold (string-search folded (fzfa-trace--fold text)) (string-search query text))))
        (push (cons (- 1000000000 at) text) matches)))
    (nreverse (sort matches #'car-less-than-car))))

(defun fzfa-trace--score (text query &optional _slab)
  "Return a list of TEXT's score for QUERY, which is 0 if it does not match."
  (list (or (caar (fzfa-trace--ranked (list text) query)) 0)))

(defun fzfa-trace--best-first (candidates query &optional _slab)
  "Return the CANDIDATES that match QUERY, best first.  Each gets its score."
  (mapcar (pcase-lambda (`(,score . ,text)) (put-text-property 0 1 'completion-score score text) text)
          (fzfa-trace--ranked candidates query)))

(defun fzfa-trace--program (line)
  "Return the first word of the command LINE, or nil."
  (and (stringp line) (length> line 0) (substring line 0 (string-search " " line))))

(defun fzfa-trace--spawn (_source)
  "Return a new handle for the command of a source, or for nil one that just ends."
  (fzfa-trace-new-handle 0))

(defun fzfa-trace--start-noted (line &optional directory)
  "Return a new handle, and note its LINE and DIRECTORY.
The line is never run.  If it has a source's program, it gives that one's list."
  (let* ((program (fzfa-trace--program line))
         (at (and program (seq-position fzfa-trace--recipes program
                                        (lambda (recipe program) (equal program (fzfa-trace--program (plist-get recipe :line)))))))
         (handle (fzfa-trace--spawn at)))
    (push (list handle at (list :line (fzfa-trace--or-none line) :directory (fzfa-trace--or-none (fzfa-trace--unrooted directory))))
          fzfa-trace--started)
    (when at
      (fzfa-trace--write handle (plist-get (nth at fzfa-trace--recipes) :list)))
    handle))

(defun fzfa-trace--match (handle)
  "Finish HANDLE's newest request, over all its lines."
  (let ((matches (mapcar #'cdr (fzfa-trace--ranked (fzfa-trace-handle-lines handle) (fzfa-trace-handle-query handle))))
        (limit (fzfa-trace-handle-limit handle)))
    (cl-incf (fzfa-trace-handle-generation handle))
    (setf fzfa-trace--news-for-poll t
          (fzfa-trace-handle-state handle) 'complete
          (fzfa-trace-handle-result-id handle) (fzfa-trace-handle-id handle)
          (fzfa-trace-handle-matches handle) (if limit (take limit matches) matches)
          (fzfa-trace-handle-found handle) (length matches)
          (fzfa-trace-handle-total handle) (fzfa-trace-handle-pool handle))))

(defun fzfa-trace--write (handle lines)
  "Have the command of HANDLE write LINES."
  (cl-callf append (fzfa-trace-handle-lines handle) lines)
  (cl-incf (fzfa-trace-handle-pool handle) (length lines))
  (when (fzfa-trace-handle-id handle)
    (let ((fzf-native-case-mode (alist-get handle fzfa-trace--case-modes)))
      (fzfa-trace--match handle))))

(defun fzfa-trace--end (handle status)
  "Have the command of HANDLE end with STATUS."
  (cl-incf (fzfa-trace-handle-generation handle))
  (setf (fzfa-trace-handle-exit handle) status fzfa-trace--news-for-poll t))

(defun fzfa-trace--submit-and-finish (handle query &optional limit)
  "Submit QUERY and LIMIT to HANDLE, and finish that request."
  (setf (alist-get handle fzfa-trace--case-modes) fzf-native-case-mode)
  (prog1 (fzfa-trace--submit handle query limit)
    (fzfa-trace--match handle)))

(defconst fzfa-trace--module
  '(fzf-native-score fzfa-trace--score fzf-native-score-all fzfa-trace--best-first
                     fzf-native-async-start fzfa-trace--start-noted fzf-native-async-submit fzfa-trace--submit-and-finish
                     fzf-native-async-status fzfa-trace--status fzf-native-async-snapshot fzfa-trace--snapshot
                     fzf-native-async-stop fzfa-trace--stop)
  "A plist of the module's functions and their definitions here.")

(defun fzfa-trace--load-module ()
  "Define the module's functions."
  (setq fzf-native-loaded t)
  (apply #'fzfa-trace--set-functions fzfa-trace--module))

(defun fzfa-trace--set-up-matcher ()
  "Give the subject this file's fzf-native, whose functions exist once loaded."
  (if fzf-native-loaded
      (fzfa-trace--load-module)
    (cl-loop for (name) on fzfa-trace--module by #'cddr do (fzfa-trace--set-functions name nil))
    (dolist (name fzfa-trace-loaders)
      (fzfa-trace--set-functions name (lambda () (unless fzf-native-loaded (fzfa-trace--load-module)))))))

(defun fzfa-trace--running-p (handle)
  "Return non-nil unless HANDLE has been stopped."
  (if (fzfa-trace-handle-p handle) (not (fzfa-trace-handle-stopped handle)) (fzf-native-async-status handle)))

(defun fzfa-trace--each-handle (source function argument)
  "Call FUNCTION with each handle that runs SOURCE's command, and ARGUMENT."
  (pcase-dolist (`(,handle ,at) fzfa-trace--started)
    (when (and (eql at source) (fzfa-trace--running-p handle))
      (funcall function handle argument))))

(defun fzfa-trace--commands ()
  "Return the line and directory of each running command, sorted by line."
  (let (commands)
    (dolist (entry fzfa-trace--started)
      (when (fzfa-trace--running-p (car entry))
        (push (nth 2 entry) commands)))
    (if (cdr commands) (sort commands (lambda (a b) (string< (cadr a) (cadr b)))) commands)))

(provide 'fzfa-trace-chooser-matcher)
;;; fzfa-trace-chooser-matcher.el ends here
