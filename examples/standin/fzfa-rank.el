;;; fzfa-rank.el --- Put the best matches first -*- lexical-binding: t; -*-

;;; Commentary:

;; Matches are ordered within their source, and the sources by their first matches.

;;; Code:

(require 'fzfa-options)
(require 'fzfa-tag)

(declare-function fzf-native-score "ext:fzf-native")

(defun fzfa--score (candidate)
  "Return the score that the matcher has put on CANDIDATE, or nil."
  (get-text-property 0 'completion-score candidate))

(defun fzfa--numbers< (a b)
  "Return non-nil if the list A has the lower number where it first differs from B."
  (and a (if (= (car a) (car b)) (fzfa--numbers< (cdr a) (cdr b)) (< (car a) (car b)))))

(defun fzfa--sort-by (keys items)
  "Return ITEMS, stably sorted by the list of numbers that KEYS gives for each."
  (mapcar #'cdr (sort (mapcar (lambda (item) (cons (funcall keys item) item)) items)
                      (lambda (a b) (fzfa--numbers< (car a) (car b))))))

(defun fzfa--rank (picker source matches query)
  "Return the MATCHES for QUERY of PICKER's SOURCE, best first.
Those that the matcher has given no score stay in its order."
  (let* ((variable (fzfa--spec-get source :history))
         (history (and variable (boundp variable) (symbol-value variable)))
         (age (lambda (match) (- (length (member (fzfa--untag picker match) history))))))
    (cond ((string-empty-p query)
           (if history (fzfa--sort-by (lambda (match) (list (funcall age match))) matches) matches))
          ((and matches (fzfa--score (car matches)))
           (fzfa--sort-by (lambda (match) (list (- (or (fzfa--score match) 0)) (funcall age match) (length match)))
                          matches))
          (t matches))))

(defun fzfa--best-score (picker source)
  "Return the score of the first match of PICKER's SOURCE."
  (let ((leader (car (fzfa-source-last-result source))))
    (or (if (fzfa--spec-get source :command)
            (car (fzfa--call-native #'fzf-native-score (fzfa--untag picker leader) (fzfa--picker-query picker)))
          (fzfa--score leader))
        0)))

(defun fzfa--ranked-sources (picker)
  "Return those of PICKER's sources that have matches, the best first."
  (let ((sources (seq-filter #'fzfa-source-last-result (fzfa--picker-sources picker))))
    (if (and (cdr sources) (length> (fzfa--picker-query picker) 0))
        (fzfa--sort-by (lambda (source) (list (- (fzfa--best-score picker source)))) sources)
      sources)))

(defun fzfa--lend (picker &optional leaders-first)
  "Return PICKER's matches in a list that the frontend may destroy.
With LEADERS-FIRST, it starts with the best match of each source."
  (let ((lists (mapcar #'fzfa-source-last-result (fzfa--ranked-sources picker))))
    (mapcan #'copy-sequence
            (if leaders-first
                (cons (mapcar #'car lists) (mapcar #'cdr lists))
              lists))))

(provide 'fzfa-rank)
;;; fzfa-rank.el ends here
