;;; fzfa.el --- A stand-in that keeps fzfa's contracts -*- lexical-binding: t; -*-

;; Version: stand-in
;; Package-Requires: ((emacs "29.1"))

;;; Commentary:

;; This is not fzfa, and has none of its code.  It is a small picker that answers
;; at the same seams by other means, so that fzfa-trace has a subject to be tested
;; on, and an oracle that asks for fzfa's way of working fails here.
;;
;; This file opens and closes a picker.  To see how it works, start with
;; fzfa-lease.el, fzfa-source.el and fzfa-request.el.

;;; Code:

(require 'cl-lib)
(require 'fzfa-entry)
(require 'fzfa-minibuffer)
(require 'fzfa-poll)

(declare-function fzfa-helm--read "ext:fzfa-helm")

(defvar fzfa-refresh-delay 0.04
  "The seconds between two looks for new results.")

(defun fzfa--keep-polling (picker tick)
  "Call TICK after each `fzfa-refresh-delay', for as long as PICKER lasts."
  (let ((lease (fzfa--renew (fzfa--picker-polling picker) (fzfa--lease))))
    (fzfa--on-revoke lease #'cancel-timer
                     (run-with-timer fzfa-refresh-delay nil (lambda () (fzfa--keep-polling picker tick) (funcall tick))))))

(defun fzfa--start (picker)
  "Spawn PICKER's commands, and start polling them."
  (let ((lease (fzfa--picker-lease picker))
        (sources (fzfa--picker-sources picker)))
    (fzfa--on-revoke lease (lambda () (mapc #'fzfa--revoke (list (fzfa--picker-polling picker) (fzfa--picker-cover picker)))))
    (dolist (source sources)
      (fzfa--on-revoke lease #'fzfa-source--stop source)
      (when-let* ((command (fzfa--spec-get source :command)))
        (fzfa--spawn source command)))
    (when (seq-some (lambda (source) (fzfa--spec-get source :command)) sources)
      (fzfa--keep-polling picker (fzfa--make-poll-fn sources
                                                     (lambda () (fzfa--minibuffer-owner-p picker))
                                                     (fzfa--picker-refresh picker)
                                                     (lambda () (seq-some #'fzfa-source-last-result sources))
                                                     (apply-partially #'fzfa--enqueue lease))))
    ;; A quick command then has lines for the first display.
    (sit-for fzfa-refresh-delay)))

(defun fzfa--pick (specs prompt narrow-idx)
  "Open a picker over SPECS, with PROMPT and NARROW-IDX as for `fzfa--read'."
  (fzfa--ensure-setup)
  (let* ((sources (mapcar (lambda (spec) (fzfa-make-source :spec spec)) specs))
         (narrowed (if (cdr sources) (and narrow-idx (nth narrow-idx sources)) (car sources)))
         (picker (fzfa--picker-create sources narrowed prompt fzfa-max-candidates))
         (lease (fzfa--picker-lease picker))
         text choice)
    (setf (fzfa--picker-refresh picker) (lambda () (fzfa--refresh picker)))
    (fzfa--on-revoke lease (lambda () (fzfa--close-previews picker choice)))
    (fzfa--on-revoke lease #'fzfa--sessions-push picker)
    (fzfa--on-revoke lease #'fzfa--offer-to-embark picker)
    (unwind-protect
        (progn (fzfa--open-previews picker)
               (fzfa--start picker)
               (setq text (fzfa--prompt picker)
                     choice (fzfa--find-choice picker text)))
      (fzfa--revoke lease))
    (if choice (fzfa--act (car choice) (cdr choice)) text)))

(cl-defun fzfa--read (specs &key (prompt "Pick: ") narrow-idx)
  "Pick a candidate after PROMPT, and return what its source's action does.
Each of SPECS is a plist with :candidates or :command, as for
`fzfa-make-source', and any key of `fzfa-completing-read'.  With
NARROW-IDX only the source at that index shows at first."
  (cond ((eq fzfa--multi-mode :extract) (throw 'fzfa-extracted (list :multi-sources specs)))
        ((eq (car-safe fzfa--multi-mode) :inject) (cdr (cl-shiftf fzfa--multi-mode nil)))
        ((not (bound-and-true-p helm-mode)) (fzfa--pick specs prompt narrow-idx))
        ((fboundp 'fzfa-helm--read) (fzfa-helm--read specs :prompt prompt :narrow-idx narrow-idx))
        (t (user-error "This picker has no support for Helm"))))

(provide 'fzfa)
;;; fzfa.el ends here
