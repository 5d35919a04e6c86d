;;; fzfa-trace-chooser-matcher.el --- An fzf-native that answers at once -*- lexical-binding: t; -*-

;;; Commentary:

;; A candidate matches if it contains the query, and the sooner the better.
;; Letter case counts as `fzf-native-case-mode' says, for ASCII letters.  A
;; command's request is complete before its submit returns, as a cache hit is.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-backend)
(require 'fzfa-trace-chooser-sources)

(defvar fzf-native-case-mode)

(fzfa-trace-defstate fzfa-trace--started nil
  "For each handle, newest first, its number, command line and directory.")

(defun fzfa-trace--fold (text)
  "Return TEXT with its ASCII letters in lower case."
  (let ((case-fold-search nil))
    (replace-regexp-in-string "[A-Z]+" #'downcase text t t)))

(defun fzfa-trace--score (text query &optional _slab)
  "Return a list of TEXT's score for QUERY, which is 0 if it does not match."
  (let* ((folded (fzfa-trace--fold query))
         (at (if (pcase fzf-native-case-mode ('respect nil) ('ignore t) (_ (equal folded query)))
                 (string-search folded (fzfa-trace--fold text))
               (string-search query text))))
    (list (if at (- 1000000000 at) 0))))

(defun fzfa-trace--ranked (candidates query)
  "Return (SCORE . CANDIDATE) for the CANDIDATES that match QUERY, best first."
  (sort (mapcan (lambda (text)
                  (let ((score (car (fzfa-trace--score text query))))
                    (and (> score 0) (list (cons score text)))))
                candidates)
        (lambda (a b) (> (car a) (car b)))))

(defun fzfa-trace--best-first (candidates query &optional _slab)
  "Return copies of the CANDIDATES that match QUERY, scored and best first."
  (mapcar (lambda (match) (propertize (cdr match) 'completion-score (car match))) (fzfa-trace--ranked candidates query)))

(defun fzfa-trace--program (line)
  "Return the first word of the command LINE, or nil."
  (and (stringp line) (car (split-string line))))

(defun fzfa-trace--start-noted (line &optional directory)
  "Return a new handle, and note its LINE and DIRECTORY."
  (let ((handle (fzfa-trace--start line directory)))
    (push (list (fzfa-trace-handle-number handle) line directory) fzfa-trace--started)
    handle))

(defun fzfa-trace--submit-and-finish (handle query &optional limit)
  "Submit QUERY and LIMIT to HANDLE, and finish that request."
  (let* ((program (fzfa-trace--program (cadr (assq (fzfa-trace-handle-number handle) fzfa-trace--started))))
         (lines (seq-some (lambda (recipe)
                            (and program (equal program (fzfa-trace--program (plist-get recipe :line))) (plist-get recipe :list)))
                          fzfa-trace--recipes))
         (matches (mapcar #'cdr (fzfa-trace--ranked lines query))))
    (prog1 (fzfa-trace--submit handle query limit)
      (cl-incf (fzfa-trace-handle-generation handle))
      (setf (fzfa-trace-handle-state handle) 'complete
            (fzfa-trace-handle-result-id handle) (fzfa-trace-handle-id handle)
            (fzfa-trace-handle-matches handle) (if limit (take limit matches) matches)
            (fzfa-trace-handle-found handle) (length matches)
            (fzfa-trace-handle-pool handle) (length lines)
            (fzfa-trace-handle-total handle) (length lines)))))

(defun fzfa-trace--request-status (handle &optional id)
  "Return the status of request ID to HANDLE.  A poll, with no ID, finds no news."
  (let ((status (fzfa-trace--status handle id)))
    (if id status (plist-put status :snapshot-generation nil))))

(defmacro fzfa-trace--with-matcher (&rest body)
  "Run BODY with this file's fzf-native."
  `(cl-letf (((symbol-function 'fzf-native-score) #'fzfa-trace--score)
             ((symbol-function 'fzf-native-score-all) #'fzfa-trace--best-first)
             ((symbol-function 'fzf-native-async-start) #'fzfa-trace--start-noted)
             ((symbol-function 'fzf-native-async-status) #'fzfa-trace--request-status)
             ((symbol-function 'fzf-native-async-submit) #'fzfa-trace--submit-and-finish))
     ,@body))

(defun fzfa-trace--commands ()
  "Return the line and directory of each running command, sorted by line."
  (mapcar (pcase-lambda (`(,_ ,line ,directory))
            (list :line (fzfa-trace--or-none line) :directory (fzfa-trace--or-none (fzfa-trace--unrooted directory))))
          (sort (mapcar (lambda (number) (assq number fzfa-trace--started)) fzfa-trace-running)
                (lambda (a b) (string< (cadr a) (cadr b))))))

(provide 'fzfa-trace-chooser-matcher)
;;; fzfa-trace-chooser-matcher.el ends here
