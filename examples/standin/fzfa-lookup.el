;;; fzfa-lookup.el --- Bring a picker's matches up to date -*- lexical-binding: t; -*-

;;; Commentary:

;; Each source keeps its last whole list of matches until it has another.

;;; Code:

(require 'fzfa-line)
(require 'fzfa-rank)
(require 'fzfa-source)

(declare-function fzf-native-score-all "ext:fzf-native")

(defun fzfa--refresh-soon (picker)
  "Queue a redraw of PICKER."
  (fzfa--enqueue (fzfa--picker-lease picker) (fzfa--picker-refresh picker)))

(defun fzfa--keep (source matches count)
  "Keep MATCHES, the first of COUNT, as what SOURCE has to show.  Return t."
  (setf (fzfa-source-last-result source) matches
        (fzfa-source-found source) count)
  t)

(defun fzfa--update-lisp (picker source input query)
  "Match QUERY against what PICKER's SOURCE has for INPUT.
Return nil if that was interrupted."
  (fzfa--source-fetch source input (fzfa--picker-refresh picker) (apply-partially #'fzfa--offer picker source))
  (let* ((snapshot (fzfa-source-snapshot source))
         (matches (if (or (null snapshot) (string-empty-p query))
                      snapshot
                    (while-no-input (fzfa--call-native #'fzf-native-score-all snapshot query)))))
    (and (listp matches) (fzfa--keep source (fzfa--rank picker source matches query) (length matches)))))

(defun fzfa--update-command (picker source query)
  "Match QUERY against the lines of PICKER's SOURCE.
Return nil if that was interrupted."
  (let ((output (if (fzfa--handle source)
                    (fzfa--source-async-out source query (fzfa--picker-limit picker))
                  '(final nil 0 0))))
    (pcase output
      ((and (or `(final ,_ ,_ ,total) `(pending . ,total) `(failed ,_ ,total)) (guard total))
       (setf (fzfa-source-total source) total)))
    (pcase output
      (`(final ,matches ,count ,_)
       (let ((offered (fzfa--offer picker source matches)))
         (fzfa--keep source (if (string-empty-p query) (fzfa--rank picker source offered query) offered)
                     (or count (fzfa-source-found source)))))
      (_ (consp output)))))

(defun fzfa--split-input (picker input)
  "Return (LINE . QUERY) for PICKER's INPUT.  LINE is nil if there is none."
  (let ((separator (string fzfa-separator)))
    (if (and (fzfa--line-shown-p (fzfa--picker-narrowed picker)) (string-prefix-p separator input))
        (let ((end (string-search separator input 1)))
          (cons (substring input 1 end) (if end (substring input (1+ end)) "")))
      (cons nil input))))

(defun fzfa--follow-line (picker source line)
  "Make LINE that of PICKER's SOURCE, and have a command come to run it."
  (setf (fzfa-source-line source) line)
  (cond ((not (fzfa--spec-get source :command)))
        ((fzfa--lease-for-p (fzfa-source-work source) line) (fzfa--revoke (fzfa-source-edit source)))
        ((not (fzfa--lease-for-p (fzfa-source-edit source) line))
         (fzfa-source--debounce-restart source line (fzfa--picker-refresh picker)))))

(defun fzfa--update (picker input)
  "Bring PICKER's sources up to date with INPUT.
Return nil if any was interrupted."
  (pcase-let ((`(,line . ,query) (fzfa--split-input picker input))
              (narrowed (fzfa--picker-narrowed picker))
              (complete t))
    (setf (fzfa--picker-query picker) query)
    (when line
      (fzfa--follow-line picker narrowed line))
    (dolist (source (fzfa--picker-sources picker) complete)
      (unless (cond ((and narrowed (not (eq source narrowed))) (fzfa--keep source nil 0))
                    ((fzfa--spec-get source :command) (fzfa--update-command picker source query))
                    (t (fzfa--update-lisp picker source (or line query) query)))
        (setq complete nil)))))

(provide 'fzfa-lookup)
;;; fzfa-lookup.el ends here
