;;; fzfa-tag.el --- Tell the candidates of several sources apart -*- lexical-binding: t; -*-

;;; Commentary:

;; Among several sources, each candidate ends in a hidden character that names its own.

;;; Code:

(require 'fzfa-state)
(require 'seq)

(defconst fzfa--tofu-base #x100000
  "The character that tags the candidates of the first of several sources.")

(defun fzfa--tag (candidate index)
  "Return CANDIDATE with a hidden last character that names the source at INDEX."
  (concat candidate (propertize (string (+ fzfa--tofu-base index)) 'invisible t 'display "")))

(defun fzfa--tag-source (picker candidate)
  "Return the source of PICKER that CANDIDATE's tag names, or nil if it has none."
  (when (and (not (fzfa--lone-source picker)) (length> candidate 0))
    (let ((index (- (aref candidate (1- (length candidate))) fzfa--tofu-base)))
      (and (>= index 0) (nth index (fzfa--picker-sources picker))))))

(defun fzfa--untag (picker candidate)
  "Return PICKER's CANDIDATE without the tag that it may have."
  (if (fzfa--tag-source picker candidate) (substring candidate 0 -1) candidate))

(defun fzfa--offer (picker source candidates)
  "Return a new list of SOURCE's CANDIDATES, tagged unless PICKER has no other."
  (if (fzfa--lone-source picker)
      (copy-sequence candidates)
    (let ((index (seq-position (fzfa--picker-sources picker) source #'eq)))
      (mapcar (lambda (candidate) (fzfa--tag candidate index)) candidates))))

(provide 'fzfa-tag)
;;; fzfa-tag.el ends here
